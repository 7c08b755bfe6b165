// The loops of reads.rs. ROUNDS, SWITCH and INTEGER are defined above.

#include <cstdint>
#include <vector>

[[gnu::noipa]] void work() {}
[[gnu::noipa, gnu::cold]] void rare() { asm volatile(""); }

extern "C" [[gnu::noipa]] void read_switch(long rounds) {
  for (; rounds != 0; --rounds) {
    if (__builtin_expect(SWITCH, false)) rare();
    work();
  }
}

extern "C" [[gnu::noipa]] uint32_t read_integer(const std::vector<uint32_t>& items) {
  uint32_t sum = 1;
  for (uint32_t item : items) {
    if (item == 0) break;
    sum = (sum ^ INTEGER) * 1000003;
  }
  return sum;
}

int main() {
  read_switch(ROUNDS);
  read_integer(std::vector<uint32_t>(ROUNDS, 3));
}
