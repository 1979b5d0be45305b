#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

TEST_CASE("passes") { CHECK(0.5F * 3 == Approx(1.5)); }
TEST_CASE("fails") { CHECK(6 * 7 == 43); }
