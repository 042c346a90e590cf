#include "formats/assimp/assimp_scene.hpp"
#include "base/bytes.hpp"
#include "base/child_process.hpp"
#include "base/platform.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/assimp/assimp_stream.hpp"

#include <cstring>
#include <system_error>

namespace navcheck {
namespace {

/// What Assimp makes of a damaged file is trusted no more than the file.
class SceneStream {
public:
    explicit SceneStream(std::string_view bytes) : rest_(bytes, [] { require(false); }) {}

    /// In the machine's own byte order.
    template <class Value>
    Value next() {
        Value value{};
        std::memcpy(&value, rest_.take(sizeof value).data(), sizeof value);
        return value;
    }
    std::uint32_t number_below(std::size_t limit) {
        const auto number = next<std::uint32_t>();
        require(number < limit);
        return number;
    }
    std::uint32_t length() { return number_below(rest_.left()); }
    std::string text() { return std::string{rest_.take(length())}; }

    template <class Read>
    auto list(Read read) {
        std::vector<decltype(read())> items;
        for (std::uint32_t left = length(); left > 0; --left) {
            items.push_back(read());
        }
        return items;
    }

    static void require(bool holds) {
        if (!holds) {
            refuse(FailureKind::structure, "Assimp made a damaged scene of this file; export it again, or as glTF");
        }
    }

private:
    ByteCursor rest_;
};

std::filesystem::path helper_path() {
    if (const std::string given = environment_variable("NAVCHECK_ASSIMP"); !given.empty()) {
        return path_from_text(given);
    }
#if defined(_WIN32)
    const std::string_view name = "navcheck-assimp.exe";
#else
    const std::string_view name = "navcheck-assimp";
#endif
    for (const std::filesystem::path& folder : {program_folder(), library_folder()}) {
        if (std::error_code error; !folder.empty() && exists(folder / name, error)) {
            return folder / name;
        }
    }
    return name;
}

std::string run_helper(std::string_view content, const std::string& extension) {
    ChildOutput child = run_child(helper_path(), extension, content);
    if (child.start_error == ENOSYS) {
        refuse(FailureKind::unsupported,
               "FBX, Collada and STL are read by navcheck-assimp, a separate program that WebAssembly cannot start; "
               "export the level as glTF or OBJ, or use the native navcheck");
    }
    if (child.start_error != 0) {
        refuse(
            FailureKind::unsupported,
            "FBX, Collada and STL are read by navcheck-assimp, which did not start ({}); it is built where Assimp is "
            "installed, and belongs beside this program, on the PATH or in NAVCHECK_ASSIMP",
            std::generic_category().message(child.start_error));
    }
    if (!child.has_succeeded) {
        refuse(FailureKind::syntax,
               "Assimp crashed on this file, or passed its limit of time or memory; export it again, or as glTF");
    }
    return std::move(child.output);
}

AssimpScene::Mesh read_assimp_mesh(SceneStream& stream, std::size_t materials) {
    AssimpScene::Mesh mesh{stream.text(), stream.number_below(std::max<std::size_t>(materials, 1)),
                           stream.number_below(2) != 0};
    mesh.vertices = stream.list([&] { return stream.next<Point>(); });
    mesh.sizes = stream.list([&] {
        const std::uint32_t size = stream.length();
        for (std::uint32_t corner = 0; corner < size; ++corner) {
            mesh.indices.push_back(stream.number_below(mesh.vertices.size()));
        }
        return size;
    });
    return mesh;
}

/// Its messages name the input by a name of its own, and may quote much of it.
std::string plain_message(std::string message) {
    constexpr std::string_view own_name = "$$$___magic___$$$.";
    constexpr std::size_t longest = 300;
    if (const std::size_t at = message.find(own_name); at != std::string::npos) {
        message.replace(at, own_name.size() + 3, "the file");
    }
    return printable(trim(message).substr(0, longest));
}

} // namespace

AssimpScene read_with_assimp(std::string_view content, const std::string& extension) {
    const std::string output = run_helper(content, extension);
    if (output.size() < 4 || !output.substr(4, assimp_greeting.size() + 1).starts_with(assimp_greeting)) {
        refuse(FailureKind::unsupported, "{} is not the navcheck-assimp of this navcheck",
               in_quotes(path_text(helper_path())));
    }
    SceneStream stream{output};
    stream.text();
    if (const std::string reason = stream.text(); !reason.empty()) {
        refuse(FailureKind::syntax, "Assimp cannot read this file: {}", plain_message(reason));
    }
    AssimpScene scene;
    scene.complaints = stream.list([&] { return plain_message(stream.text()); });
    scene.materials = stream.list([&] { return stream.text(); });
    scene.meshes = stream.list([&] { return read_assimp_mesh(stream, scene.materials.size()); });
    std::size_t earlier = 0;
    scene.nodes = stream.list([&] {
        AssimpScene::Node node{stream.text(), stream.number_below(std::max<std::size_t>(earlier++, 1)),
                               stream.next<Affine>(),
                               stream.list([&] { return stream.number_below(scene.meshes.size()); })};
        if (const std::uint32_t type = stream.number_below(4); type < 3) {
            node.inheritance = static_cast<Inheritance>(type);
        }
        return node;
    });
    SceneStream::require(!scene.nodes.empty());
    return scene;
}

} // namespace navcheck
