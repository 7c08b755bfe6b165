/* An interpreter that owns argv, and hands each --jit-* word to its JIT.
 *
 *   cargo build
 *   cc interpreter.c target/debug/libjit.a -o target/interpreter
 *   target/interpreter --jit-call-threshold=2 call call call jit-trace call
 */
#include "jit.h"
#include "jit_flags.h"

#include <assert.h>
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
    for (uint32_t calls = 0; *words; words++) {
        const char *option = after("jit-", *words);
        if (option) {
            if (!jit_set_option(option, print_error)) return 1;
        } else if (strcmp(*words, "call") == 0) {
            /* Each of these two reads is one load. */
            bool is_hot = ++calls >= jit_call_threshold();
            printf("%s%s\n", is_hot ? "compiled" : "interpreted", jit_trace() ? " (traced)" : "");
        } else {
            fputs("interpreter: a word is neither `call` nor `jit-OPTION`\n", stderr);
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    assert(jit_header_matches());
    char **word = argv + (argc > 0);
    for (; *word && after("--", *word); word++) {
        if (strcmp(*word, "--help") == 0) return print_help();
        const char *option = after("--jit-", *word);
        if (!option) fputs("interpreter: an option is neither --help nor --jit-OPTION\n", stderr);
        if (!option || !jit_set_option(option, print_error)) return 2;
    }
    return jit_start(print_error) ? run(word) : 2;
}
