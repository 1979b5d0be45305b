#include <gtest/gtest.h>

TEST(Arithmetic, passes) { EXPECT_FLOAT_EQ(0.5F * 3, 1.5F); }
TEST(Arithmetic, fails) { EXPECT_EQ(6 * 7, 43); }
