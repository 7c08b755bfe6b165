INCLUDE ../../../examples/firmware/memory.x
