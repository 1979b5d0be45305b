/* An overlay includes this header of GNU binutils. Its types are in xtensa-isa.h. */
