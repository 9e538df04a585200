#include <fmt/core.h>
#include <sluice/version.h>

int main() { fmt::print("sluice {}\n", sluice::version()); }
