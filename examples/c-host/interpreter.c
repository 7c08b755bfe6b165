/* An interpreter that owns argv, and hands each --jit-* word to its JIT.
 *
 *   cargo build
 *   cc interpreter.c target/debug/libjit.a -o target/interpreter
 *   target/interpreter --jit-call-threshold=2 call call call jit-trace call
 */
#include "jit.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define TEXT(text) (int)(text).len, (text).bytes

static const char *after(const char *prefix, const char *word) {
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

static void print_error(jit_text message) {
    fprintf(stderr, "interpreter: %.*s\n", TEXT(message));
}

static void print_option(const jit_option *option) {
    printf("  --jit-%.*s=<%.*s>\n      %.*s [default: %.*s]\n", TEXT(option->name),
           TEXT(option->type), TEXT(option->help), TEXT(option->default_value));
}

static int print_help(void) {
    puts("Usage: interpreter [--jit-OPTION]... [call | jit-OPTION]...");
    jit_each_option(print_option);
    return 0;
}

/* A program is words: `call` calls its one method, and `jit-OPTION` sets an option. */
static int run(char **words) {
    /* Generated code would have these addresses as constants, and a read is one load. */
    const _Atomic uintptr_t *threshold = jit_option_address("call-threshold");
    const _Atomic uintptr_t *trace = jit_option_address("trace");

    for (uintptr_t calls = 0; *words; words++) {
        const char *option = after("jit-", *words);
        if (option) {
            if (!jit_set_option(option, print_error)) return 1;
        } else if (strcmp(*words, "call") == 0) {
            bool is_hot = ++calls >= atomic_load_explicit(threshold, memory_order_relaxed);
            bool is_traced = atomic_load_explicit(trace, memory_order_relaxed);
            printf("%s%s\n", is_hot ? "compiled" : "interpreted", is_traced ? " (traced)" : "");
        } else {
            fputs("interpreter: a word is neither `call` nor `jit-OPTION`\n", stderr);
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    char **word = argv + (argc > 0);
    for (; *word && after("--", *word); word++) {
        if (strcmp(*word, "--help") == 0) return print_help();
        const char *option = after("--jit-", *word);
        if (!option) fputs("interpreter: an option is neither --help nor --jit-OPTION\n", stderr);
        if (!option || !jit_set_option(option, print_error)) return 2;
    }
    return jit_start(print_error) ? run(word) : 2;
}
