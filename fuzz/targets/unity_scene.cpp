// The input is a scene and, from a second %YAML on, the prefab that has guid 2. The bake that has guid 1 is fixed.

#include "invariants.hpp"
#include "tests/support/unity_files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace navcheck;
    static const std::string bake = test::floor_of({"......", ". 3  .", "......"}).binary();
    const std::string text{reinterpret_cast<const char*>(data), size};
    const std::size_t prefab = std::min(text.find("%YAML", 1), size);
    const Source scene = Source::from_string(text.substr(0, prefab))
                             .with_companion("ProjectSettings/NavMeshAreas.asset", test::project_areas())
                             .with_companion("Assets/NavMesh.asset", bake)
                             .with_companion("Assets/NavMesh.asset.meta", test::meta_of(1))
                             .with_companion("Assets/Part.prefab", text.substr(prefab))
                             .with_companion("Assets/Part.prefab.meta", test::meta_of(2));
    fuzz::check_engine_file(scene, Format::unity);
    return 0;
}
