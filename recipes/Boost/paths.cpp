// Calls into a compiled Boost library.
#include <boost/filesystem.hpp>
#include <boost/version.hpp>
#include <iostream>

int main() {
  std::cout << BOOST_LIB_VERSION << ' '
            << boost::filesystem::path("/a/b/../c").lexically_normal().string() << '\n';
}
