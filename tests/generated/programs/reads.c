/* Prints the flags before and after the freeze. With an argument, it then writes to one. */
#include "jit_flags.h"

#include <inttypes.h>
#include <stdio.h>

void start(void);

static void print(void) {
    printf("%u %d %d %.2f %" PRIu64 " %d %d\n", jit_tier_up_calls(), jit_bias(), jit_registers(),
           jit_share(), jit_space(), jit_highest() == jit_highest_is_top_tier, jit_trace());
}

int main(int argc, char **argv) {
    (void)argv;
    print();
    start();
    print();
    if (argc > 1) *(volatile uintptr_t *)flagstone_jit_frozen = 0;
    return !jit_header_matches();
}
