/* An overlay includes this header of GNU binutils, and needs nothing from it. */
