#include "tools/navcheck/destinations.hpp"

#include <navcheck/write_file.hpp>

#include "api/any_format/any_format.hpp"
#include "io/src/source_reader.hpp"
#include "navmesh/src/refusal.hpp"
#include "navmesh/src/text.hpp"
#include "tools/navcheck/output.hpp"

#include <map>

namespace navcheck::tool {
namespace {

namespace fs = std::filesystem;

fs::path destination_of(const Input& input, const Settings& settings) {
    if (settings.in_place) {
        return input.path;
    }
    if (!settings.out_dir || !settings.to) {
        return settings.output.value_or("");
    }
    fs::path path = *settings.out_dir / input.relative;
    if (to_lower(path_text(path)).ends_with(".mesh.lua")) {
        path.replace_extension();
    }
    return path.replace_extension(to_string(*settings.to));
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

Format output_format(const Document& document, const Settings& settings) {
    if (settings.to) {
        return *settings.to;
    }
    return settings.in_place ? document.format
                             : format_of_extension(settings.output.value_or("")).value_or(Format::xml);
}

void check_output_options(std::span<const Input> inputs, const Settings& settings) {
    if (int{settings.output.has_value()} + int{settings.out_dir.has_value()} + int{settings.in_place} != 1) {
        usage_error("say where to write, with one of -o FILE, --out-dir DIR --to FORMAT, or --in-place");
    }
    if (settings.out_dir && !settings.to) {
        usage_error("--out-dir needs --to FORMAT");
    }
    if (settings.output && inputs.size() > 1) {
        usage_error("-o takes one input; for {} use --out-dir DIR --to FORMAT", inputs.size());
    }
    if (settings.output && settings.output != "-" && !settings.to && !format_of_extension(*settings.output)) {
        usage_error("the extension of {} names no format; add --to FORMAT", path_text(*settings.output));
    }
}

bool holds_already(const fs::path& path, std::string_view bytes) {
    const Result<Source> old = Source::from_file(path, bytes.size());
    return old && SourceReader{*old}.all() == bytes;
}

void deliver(const Input& input, const Document& document, const Settings& settings, Outcome& outcome) {
    const fs::path path = destination_of(input, settings);
    const Format format = output_format(document, settings);
    const bool in_place = overwrites_input(input, settings);
    const auto keeps_everything = [](Format f) { return f == Format::xml || f == Format::tok; };
    if (in_place && !(keeps_everything(format) && keeps_everything(document.format))) {
        refuse(FailureKind::unsupported, "only .xml and .tok files may be written over; name another output");
    }
    const Encoded encoded = value_or_refuse(encode_any_format(document, format, settings.import));
    if (settings.output == "-") {
        Output out{stdout};
        out.write(encoded.bytes);
        out.flush();
    } else if (!in_place || !holds_already(path, encoded.bytes)) {
        if (std::error_code ignored; settings.out_dir) {
            fs::create_directories(path.parent_path(), ignored);
        }
        if (const std::optional<Failure> failure = write_file(path, encoded.bytes)) {
            throw Refusal{*failure};
        }
    }
    outcome.output = path_text(path);
    outcome.notes.insert(outcome.notes.end(), encoded.notes.begin(), encoded.notes.end());
}

} // namespace

void check_destinations(std::span<const Input> inputs, const Settings& settings) {
    check_output_options(inputs, settings);
    std::map<fs::path, const Input*> readers;
    std::map<fs::path, const Input*> writers;
    for (const Input& input : inputs) {
        readers.emplace(identity_of(input.path), &input);
    }
    for (const Input& input : inputs) {
        if (input.is_standard_input() && !settings.output) {
            usage_error("standard input has no name to write under; use -o FILE");
        }
        const fs::path path = destination_of(input, settings);
        const fs::path identity = identity_of(path);
        if (const auto [first, is_new] = writers.emplace(identity, &input); !is_new) {
            usage_error("{} and {} would both be written to {}", first->second->name(), input.name(), path_text(path));
        }
        if (const auto reader = readers.find(identity); reader != readers.end() && reader->second != &input) {
            usage_error("the output of {} would replace the input {}", input.name(), reader->second->name());
        }
    }
}

bool overwrites_input(const Input& input, const Settings& settings) {
    std::error_code error;
    return !input.is_standard_input() && fs::equivalent(input.path, destination_of(input, settings), error);
}

void write_output(const Input& input, const Document& document, const Settings& settings, Outcome& outcome) {
    const Result<bool> done = guarded([&] {
        deliver(input, document, settings, outcome);
        return true;
    });
    if (!done) {
        outcome.add_failure(done.failure());
    }
}

} // namespace navcheck::tool
