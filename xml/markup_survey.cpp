#include "xml/markup_survey.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "xml/document_builder.hpp"

#include <algorithm>

namespace navcheck {
namespace {

struct Tag {
    std::string_view name;
    std::size_t offset = 0;
    bool opens = false;
    bool closes = false;
};

/// Steps from tag to tag, past comments, CDATA, processing instructions and declarations.
class TagWalker {
public:
    explicit TagWalker(std::string_view text) : text_(text) {}

    std::optional<Tag> next() {
        while ((at_ = text_.find('<', at_)) != std::string_view::npos) {
            const std::size_t start = at_;
            const std::string_view rest = text_.substr(start + 1);
            if (rest.starts_with("!--")) {
                at_ = text_.find("-->", start + 4);
            } else if (rest.starts_with("![CDATA[")) {
                at_ = text_.find("]]>", start);
            } else if (rest.starts_with('?')) {
                at_ = text_.find("?>", start);
            } else if (rest.starts_with('!')) {
                skip_to_tag_end();
            } else {
                skip_to_tag_end();
                if (at_ == text_.size() || text_[at_] != '>') {
                    return std::nullopt;
                }
                const bool is_end = rest.starts_with('/');
                const std::string_view name = rest.substr(is_end ? 1 : 0);
                const auto end = std::ranges::find_if(name, [](char c) { return is_blank(c) || c == '/' || c == '>'; });
                return Tag{{name.begin(), end}, start, !is_end, is_end || text_[at_ - 1] == '/'};
            }
        }
        return std::nullopt;
    }

private:
    void skip_to_tag_end() {
        char quote = 0;
        for (++at_; at_ < text_.size() && (quote != 0 || (text_[at_] != '>' && text_[at_] != '<')); ++at_) {
            if (text_[at_] == quote) {
                quote = 0;
            } else if (quote == 0 && (text_[at_] == '"' || text_[at_] == '\'')) {
                quote = text_[at_];
            }
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

constexpr std::size_t record_depth = 3;

bool is_in_record_list(const std::vector<Tag>& open) {
    return open.size() >= record_depth && open[1].name == "mesh3D" &&
           (open[2].name == "verts" || open[2].name == "tris");
}

[[noreturn]] void refuse_unclosed(const Tag& tag) {
    refuse_at(tag.offset, FailureKind::syntax, "<{0}> is not closed; end it with \"/>\" or </{0}>", shorten(tag.name));
}

} // namespace

void refuse_past_limits(std::string_view text) {
    TagWalker walker{text};
    std::vector<Tag> open;
    std::size_t records = 0;
    while (const std::optional<Tag> tag = walker.next()) {
        if (tag->opens) {
            if (open.size() == max_depth) {
                if (is_in_record_list(open) && open[record_depth].name == tag->name) {
                    refuse_unclosed(open[record_depth]);
                }
                refuse_too_deep(tag->offset);
            }
            records = open.size() < record_depth ? 0 : records + (open.size() == record_depth ? 1 : 0);
            if (records > max_mesh_elements && is_in_record_list(open)) {
                refuse_too_many(open[2].name == "verts" ? RecordKind::vertex : RecordKind::face, tag->offset);
            }
            open.push_back(*tag);
        }
        if (tag->closes && !open.empty()) {
            open.pop_back();
        }
    }
}

void refuse_unclosed_element(std::string_view text) {
    TagWalker walker{text};
    std::vector<Tag> open;
    while (const std::optional<Tag> tag = walker.next()) {
        if (tag->opens) {
            open.push_back(*tag);
        }
        if (!tag->closes) {
            continue;
        }
        if (!open.empty() && open.back().name == tag->name) {
            open.pop_back();
            continue;
        }
        const auto match = std::find_if(open.rbegin(), open.rend(), [&](const Tag& t) { return t.name == tag->name; });
        if (match != open.rend()) {
            refuse_unclosed(*match.base());
        }
        refuse_at(tag->offset, FailureKind::syntax, "</{}> closes nothing{}", shorten(tag->name),
                  open.empty() ? "" : fmt::format("; the open element is <{}>", shorten(open.back().name)));
    }
}

} // namespace navcheck
