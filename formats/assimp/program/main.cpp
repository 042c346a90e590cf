// Reads a file from standard input with Assimp, and writes its scene to standard output.
//
// Assimp takes 4 ms to load, and is not hardened against bad files. In a process of its own, it slows no other check,
// and a crash, a hang or a flood of memory costs one file.

#include "formats/assimp/assimp_stream.hpp"

#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <set>
#include <span>
#include <string>
#include <vector>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#else
#include <sys/resource.h>
#endif

namespace {

template <class Value>
void put(const Value& value) {
    static_cast<void>(std::fwrite(&value, sizeof value, 1, stdout));
}

void put_number(std::size_t number) {
    put(static_cast<std::uint32_t>(number));
}

void put_text(std::string_view text) {
    put_number(text.size());
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
}

void put_numbers(std::span<const unsigned> numbers) {
    put_number(numbers.size());
    for (const unsigned number : numbers) {
        put_number(number);
    }
}

class NoFiles final : public Assimp::IOSystem {
public:
    bool Exists(const char* /*path*/) const override { return false; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*path*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*file*/) override {}
};

struct Complaints final : Assimp::LogStream {
    void write(const char* message) override {
        constexpr std::size_t most = 100;
        // Those that tell of a lost mesh must not be crowded out.
        if (const std::string_view line = message; texts.size() < (navcheck::tells_of_loss(line) ? 2 * most : most)) {
            texts.emplace(line.substr(line.find(": ") + 2));
        }
    }
    std::set<std::string> texts;
};

void limit_resources([[maybe_unused]] std::size_t bytes) {
#if !defined(_WIN32)
    const auto limit = [](auto resource, rlim_t most) {
        const rlimit both{most, most};
        setrlimit(resource, &both);
    };
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, 10 + bytes / 1'000'000);
    limit(RLIMIT_AS, (rlim_t{1} << 30U) + 400 * rlim_t{bytes});
#endif
}

/// Some versions of Assimp apply these to the root, and some do not.
aiMatrix4x4t<double> fbx_frame(const aiScene& scene) {
    const auto setting = [&](const std::string& name, auto value) {
        if (scene.mMetaData != nullptr) {
            scene.mMetaData->Get(name, value);
        }
        return value;
    };
    const double metres = setting("UnitScaleFactor", double{setting("UnitScaleFactor", 1.0F)}) / 100;
    aiMatrix4x4t<double> frame{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    std::int32_t row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const unsigned column = static_cast<unsigned>(setting(name, row)) % 3;
        frame[static_cast<unsigned>(row++)][column] = setting(name + "Sign", std::int32_t{1}) < 0 ? -metres : metres;
    }
    return frame;
}

void put_mesh(const aiMesh& mesh) {
    put_text(mesh.mName.C_Str());
    put_number(mesh.mMaterialIndex);
    put_number(mesh.mNumBones + mesh.mNumAnimMeshes != 0 ? 1 : 0);
    put_number(mesh.mNumVertices);
    for (const aiVector3D& at : std::span{mesh.mVertices, mesh.mNumVertices}) {
        put(std::array<double, 3>{at.x, at.y, at.z});
    }
    put_number(mesh.mNumFaces);
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        put_numbers({face.mIndices, face.mNumIndices});
    }
}

void put_nodes(const aiScene& scene, bool is_fbx) {
    using Entry = std::pair<const aiNode*, std::size_t>;
    std::vector<Entry> nodes;
    for (std::vector<Entry> waiting{{scene.mRootNode, 0}}; !waiting.empty();) {
        const aiNode& node = *nodes.emplace_back(waiting.back()).first;
        waiting.pop_back();
        for (unsigned child = node.mNumChildren; child-- > 0;) {
            waiting.emplace_back(node.mChildren[child], nodes.size() - 1);
        }
    }
    put_number(nodes.size());
    for (const auto& [node, parent] : nodes) {
        put_text(node->mName.C_Str());
        put_number(parent);
        const aiMatrix4x4t<double> matrix = is_fbx && node == scene.mRootNode
                                                ? fbx_frame(scene)
                                                : static_cast<aiMatrix4x4t<double>>(node->mTransformation);
        for (unsigned column = 0; column < 4; ++column) {
            put(std::array{matrix[0][column], matrix[1][column], matrix[2][column]});
        }
        put_numbers({node->mMeshes, node->mNumMeshes});
        std::int32_t inheritance = -1;
        if (node->mMetaData != nullptr) {
            node->mMetaData->Get("InheritType", inheritance);
        }
        put_number(std::min(static_cast<std::uint32_t>(inheritance), 3U));
    }
}

void convert(const std::string& bytes, const std::string& extension) {
    // Assimp deletes both.
    auto* const complaints = new Complaints;
    Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
        ->attachStream(complaints,
                       extension == "stl" ? Assimp::Logger::Err | Assimp::Logger::Warn : Assimp::Logger::Err);
    Assimp::Importer importer;
    importer.SetIOHandler(new NoFiles);
    // It would otherwise try any of its other readers that took a liking to the bytes.
    const Assimp::BaseImporter* const wanted = importer.GetImporter(extension.c_str());
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        if (importer.GetImporter(index) != wanted) {
            importer.UnregisterLoader(importer.GetImporter(index));
        }
    }
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* const scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str());
    put_text(navcheck::assimp_greeting);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return put_text(*importer.GetErrorString() == '\0' ? "it finds no scene" : importer.GetErrorString());
    }
    put_text("");
    put_number(complaints->texts.size());
    for (const std::string& text : complaints->texts) {
        put_text(text);
    }
    put_number(scene->mNumMaterials);
    for (const aiMaterial* const material : std::span{scene->mMaterials, scene->mNumMaterials}) {
        put_text(material->GetName().C_Str());
    }
    put_number(scene->mNumMeshes);
    for (const aiMesh* const mesh : std::span{scene->mMeshes, scene->mNumMeshes}) {
        put_mesh(*mesh);
    }
    put_nodes(*scene, extension == "fbx");
}

} // namespace

int main(int argc, char** argv) {
    const std::string extension = argc == 2 ? argv[1] : "";
    if (extension != "fbx" && extension != "dae" && extension != "stl") {
        static_cast<void>(
            std::fputs("navcheck runs this program to read FBX, Collada and STL; run navcheck itself\n", stderr));
        return 2;
    }
#if defined(_WIN32)
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        bytes.append(block.data(), count);
    }
    limit_resources(bytes.size());
    convert(bytes, extension);
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? 0 : 1;
}
