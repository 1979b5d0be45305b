# Builds the conformance kit in the current directory:
#   make -f DIRECTORY/Makefile CC=COMPILER [CFLAGS=...] [LINK=...] [LDFLAGS=...] [PEER_CC=OTHER_COMPILER]
# PEER_CC adds the calls between the two compilers. `make clean` must follow a change of these.

empty :=
space := $(empty) $(empty)
source := $(subst $(space),\$(space),$(strip $(MAKEFILE_LIST:Makefile=)))
LINK := $(CC) $(CFLAGS)
kit_flags := -std=gnu99 -fno-strict-aliasing -fno-builtin -O1
objects := main.o checks.o text.o rounds.o semantics.o cases.o latency.o $(if $(PEER_CC),abi.o peer.o)

kit: $(objects)
	$(LINK) $(objects) $(LDFLAGS) -o $@

# At -O0 no compiler replaces an intrinsic with other instructions.
cases.o: kit_flags += -O0
checks.o: kit_flags += $(if $(PEER_CC),-DKIT_HAS_PEER)

%.o: $(source)%.c $(source)config.h
	$(CC) $(kit_flags) $(CFLAGS) -c "$<" -o $@

peer.o: $(source)abi.c
	$(PEER_CC) $(kit_flags) -DKIT_IS_PEER -c "$<" -o $@

clean:
	rm -f kit $(objects) abi.o peer.o

.PHONY: clean
