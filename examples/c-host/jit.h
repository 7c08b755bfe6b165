/* What the JIT's Rust half offers to the interpreter. */
#ifndef JIT_H
#define JIT_H

#include <stdbool.h>
#include <stddef.h>

/* UTF-8 that does not end in a NUL. */
typedef struct {
    const char *bytes;
    size_t len;
} jit_text;

typedef struct {
    jit_text name, type, default_value, help;
} jit_option;

/* Is given the message of a call that is about to return false. */
typedef void jit_on_error(jit_text message);

/* Calls `visit` for each option. The texts last as long as that call. */
void jit_each_option(void visit(const jit_option *));

/* Takes "name" or "name=value". After jit_start, only a live option can change. */
bool jit_set_option(const char *option, jit_on_error *on_error);

/* Applies the rules to the options so far, and freezes them. */
bool jit_start(jit_on_error *on_error);

#endif
