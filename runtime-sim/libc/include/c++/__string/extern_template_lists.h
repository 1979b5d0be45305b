// The members of std::string that libc++ takes from its library: here, none.
#define _LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(Declare, Char)
