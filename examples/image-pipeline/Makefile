# make CC=q7-clang
CFLAGS = -O2 -Wall -MD
OBJECTS = edges.o filters.o image.o threshold.o

edges: $(OBJECTS)

-include $(OBJECTS:.o=.d)
