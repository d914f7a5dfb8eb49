// Carries an exception out of a thread, which needs libstdc++ and the unwinder.
#include <future>
#include <iostream>
#include <stdexcept>
#include <string>

int main() {
  try {
    std::async(std::launch::async, [] { throw std::runtime_error(std::to_string(42)); }).get();
  } catch (const std::runtime_error &error) {
    std::cout << "caught " << error.what() << '\n';
  }
}
