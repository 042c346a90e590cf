#pragma once

#include <navcheck/document.hpp>

#include <set>

namespace navcheck {

/// What `--object` and `--skip-object` say of an object, through its own names and those above it.
struct ObjectChoice {
    bool is_wanted = false;
    bool is_skipped = false;

    [[nodiscard]] bool is_taken() const { return is_wanted && !is_skipped; }
    friend ObjectChoice operator|(ObjectChoice a, ObjectChoice b) {
        return {a.is_wanted || b.is_wanted, a.is_skipped || b.is_skipped};
    }
};

class ObjectFilter {
public:
    explicit ObjectFilter(const ImportOptions& options);

    [[nodiscard]] bool is_idle() const { return patterns_.empty(); }
    /// Of an object that has no name.
    [[nodiscard]] ObjectChoice unnamed() const { return {wants_all_}; }
    /// Also notes that the source has this name.
    ObjectChoice named(std::string_view name);

    /// For a node of a scene whose nodes have paths. A pattern that is just one node's path is not taken for a name.
    ObjectChoice named(std::string_view name, std::string_view path);

    /// A name that looks like a glob may turn out to be an object's own, or its path, which wins. Then this is true,
    /// once, and the source must be read again.
    bool start_again();
    /// Refuses, with the nearest names, if an `--object` matched nothing. Returns notes on such a `--skip-object`.
    [[nodiscard]] std::vector<Message> require_all_found() const;

private:
    struct Pattern {
        std::string text;
        bool skips = false;
        bool is_glob = false;
        bool is_found = false;
        bool is_a_name = false;
        bool is_a_path = false;
        /// It has matched as a name, and not as a path. After `start_again` it may not.
        bool took_a_name = false;
        bool takes_names = true;
    };

    ObjectChoice matching(std::string_view name, bool is_path);
    [[nodiscard]] std::string nearest_text(std::string_view wanted) const;

    std::vector<Pattern> patterns_;
    bool wants_all_;
    std::set<std::string, std::less<>> seen_;
};

} // namespace navcheck
