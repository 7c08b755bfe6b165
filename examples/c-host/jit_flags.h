/* The flags of Jit. Written by flagstone::manual::c_header; do not edit. */
#ifndef FLAGSTONE_jit_H
#define FLAGSTONE_jit_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef FLAGSTONE_LOAD
#if defined(__GNUC__) || defined(__clang__)
#define FLAGSTONE_LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)
#else
#define FLAGSTONE_LOAD(word) (*(const volatile uintptr_t *)&(word))
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif
extern uintptr_t flagstone_jit_frozen[], flagstone_jit_live[];
extern const uint64_t flagstone_jit_layout;
#ifdef __cplusplus
}
#endif

/* Whether the library was built with the same flags as this header. */
static inline bool jit_header_matches(void) {
    return flagstone_jit_layout == UINT64_C(0xf2e898c218e7cfbe);
}

/* Calls before a method is compiled. */
static inline uint32_t jit_call_threshold(void) {
    return (uint32_t)FLAGSTONE_LOAD(flagstone_jit_frozen[3]);
}

/* Compile each method at its first call. */
static inline bool jit_eager(void) {
    return (bool)FLAGSTONE_LOAD(flagstone_jit_frozen[4]);
}

/* Memory for generated code. */
static inline uint64_t jit_code_size(void) {
    return (uint64_t)FLAGSTONE_LOAD(flagstone_jit_frozen[5]);
}

/* Mark each call in the output. */
static inline bool jit_trace(void) {
    return (bool)FLAGSTONE_LOAD(flagstone_jit_live[0]);
}

#endif
