// The loop of text.rs. ROUNDS is defined above.

#include <absl/flags/declare.h>
#include <absl/flags/flag.h>

#include <chrono>
#include <cstdio>
#include <string>
#include <thread>

ABSL_DECLARE_FLAG(std::string, text);

int main(int, char** arguments) {
  absl::SetFlag(&FLAGS_text, std::string(arguments[1]));
  // The C library leaves out atomic instructions until there has been a second thread.
  std::thread([] {}).join();
  auto start = std::chrono::steady_clock::now();
  for (long round = 0; round < ROUNDS; ++round) {
    std::string text = absl::GetFlag(FLAGS_text);
    asm volatile("" : : "r"(text.data()), "r"(text.size()) : "memory");
  }
  std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  std::printf("%f\n", time.count() / ROUNDS);
}
