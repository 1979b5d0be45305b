q7_tablegen(q7_lanes.inc q7-tblgen -gen-lanes)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(q7lanes STATIC ${sources} ${Q7_GENERATED}/q7_lanes.inc)
