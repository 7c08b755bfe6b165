// Runs V8's flag start-up, and prints the microseconds of the whole and of the
// hash. LIBNODE is the library; PARSE, RULES and HASH are offsets in it.

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

using Clock = std::chrono::steady_clock;
using Microseconds = std::chrono::duration<double, std::micro>;

static Clock::time_point start;
static Microseconds hash_time;

// Also runs when `--help` exits, and keeps Node.js's destructors out of it.
static void finish() {
  std::fflush(stdout);
  Microseconds whole = Clock::now() - start;
  std::fprintf(stderr, "%f %f\n", whole.count(), hash_time.count());
  _exit(0);
}

extern "C" [[gnu::noipa]] void start_v8(ElfW(Addr) base, int argc, char** argv) {
  reinterpret_cast<void (*)(int*, char**, bool)>(base + PARSE)(&argc, argv, true);
  if (argc != 1) _exit(2);  // V8 leaves behind what it did not understand.
  reinterpret_cast<void (*)()>(base + RULES)();
  auto before = Clock::now();
  reinterpret_cast<unsigned (*)()>(base + HASH)();
  hash_time = Clock::now() - before;
}

int main(int argc, char** argv) {
  void* library = dlopen(LIBNODE, RTLD_NOW);
  link_map* map;
  if (!library || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) {
    std::fprintf(stderr, "%s\n", dlerror());
    return 2;
  }
  std::atexit(finish);
  CALLGRIND_START_INSTRUMENTATION;
  start = Clock::now();
  start_v8(map->l_addr, argc, argv);
  finish();
}
