#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    for (int index = 1; index < argc; ++index) {
        std::puts(argv[index]);
        std::ifstream file{argv[index], std::ios::binary};
        if (!file) {
            return 1;
        }
        const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>{file}, {}};
        LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    }
    return argc > 1 ? 0 : 1;
}
