#include <fmt/core.h>
#include <sluice/document.h>
#include <sluice/limits.h>
#include <yaml.h>

#include <algorithm>
#include <utility>

#include "base/files.h"
#include "base/text.h"
#include "base/tree_builder.h"
#include "base/yaml_advice.h"

namespace sluice {
namespace {

std::string_view view(const void* text) { return text == nullptr ? "" : static_cast<const char*>(text); }

Place place_of(const yaml_mark_t& mark) {
    return {static_cast<uint32_t>(mark.line + 1), static_cast<uint32_t>(mark.column + 1)};
}

/// One event, freed when it goes out of scope.
struct Event : yaml_event_t {
    Event() = default;
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { yaml_event_delete(this); }
};

/// Feeds libyaml's events to a TreeBuilder, and catches the ways in which YAML misreads an expression.
class YamlReader {
public:
    YamlReader(std::string_view text, Arena& arena, Diagnostics& diagnostics)
        : text_(text),
          ascii_(count_characters(text) == text.size()),
          diagnostics_(diagnostics),
          tree_(arena, diagnostics) {
        if (yaml_parser_initialize(&parser_) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    YamlReader(const YamlReader&) = delete;
    YamlReader& operator=(const YamlReader&) = delete;
    ~YamlReader() { yaml_parser_delete(&parser_); }

    Node read() {
        for (;;) {
            Event event;
            if (yaml_parser_parse(&parser_, &event) == 0) {
                explain_failure();
                throw ModelError(diagnostics_.sorted());
            }
            if (event.type == YAML_STREAM_END_EVENT) {
                return tree_.root();
            }
            handle(event);
        }
    }

private:
    void handle(const yaml_event_t& event) {
        const Place place = place_of(event.start_mark);
        switch (event.type) {
            case YAML_SCALAR_EVENT:
                if (ended_ && event.data.scalar.length != 0) {
                    refuse_second_document(place);
                }
                return scalar(event);
            case YAML_ALIAS_EVENT: return tree_.alias(view(event.data.alias.anchor), place);
            case YAML_SEQUENCE_START_EVENT:
                last_plain_ = {};
                return tree_.open(false, event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE, place,
                                  view(event.data.sequence_start.anchor));
            case YAML_MAPPING_START_EVENT:
                last_plain_ = {};
                return tree_.open(true, event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE, place,
                                  view(event.data.mapping_start.anchor));
            case YAML_SEQUENCE_END_EVENT:
            case YAML_MAPPING_END_EVENT: last_plain_ = {}; return tree_.close();
            case YAML_DOCUMENT_END_EVENT: ended_ = true; return;
            default: return;
        }
    }

    [[noreturn]] void refuse_second_document(Place place) {
        diagnostics_.error(place, "a second YAML document starts here",
                           "keep one model in a file: remove the '---' above");
        throw ModelError(diagnostics_.sorted());
    }

    void scalar(const yaml_event_t& event) {
        const auto& scalar = event.data.scalar;
        const std::string_view value(reinterpret_cast<const char*>(scalar.value), scalar.length);
        const size_t begin = byte_at(event.start_mark);
        std::string_view source = text_.substr(begin, byte_at(event.end_mark) - begin);
        Place place = place_of(event.start_mark);
        if (begin < skip_before_ || (std::exchange(skip_empty_, false) && source.empty())) {
            return;
        }
        if (scalar.tag != nullptr && !view(scalar.tag).starts_with("tag:yaml.org")) {
            diagnostics_.error(place, "YAML reads a value that starts with '!' as a tag", "write 'not' for negation");
        }
        if (scalar.anchor != nullptr || scalar.tag != nullptr) {
            skip_properties(source, place);
        }
        if (scalar.style != YAML_PLAIN_SCALAR_STYLE) {
            const bool block = scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE;
            last_plain_ = {};
            tree_.scalar(value, source, block ? TreeBuilder::Style::block : TreeBuilder::Style::quoted, place,
                         view(scalar.anchor));
        } else if (!tree_.in_flow() || !mend_in_braces(source, place)) {
            tree_.scalar(value, source, TreeBuilder::Style::plain, place, view(scalar.anchor));
        }
    }

    /// A scalar's marks take in the `&anchor` and `!tag` before it.
    static void skip_properties(std::string_view& source, Place& place) {
        bool in_property = false;
        while (!source.empty() && (in_property || is_space(source[0]) || source[0] == '&' || source[0] == '!')) {
            in_property = !is_space(source[0]);
            place = source[0] == '\n' ? Place{place.line + 1, 1} : Place{place.line, place.column + 1};
            source.remove_prefix(1);
        }
    }

    /// Reports `{time: uniform(1, 2)}` and `{type:queue}`, then adds what was meant, so that no false errors follow.
    bool mend_in_braces(std::string_view source, Place place) {
        last_plain_ = source;
        last_place_ = place;
        int open = 0;
        size_t colon = 0;
        for (size_t at = 0; at < source.size(); ++at) {
            open += static_cast<int>(source[at] == '(') - static_cast<int>(source[at] == ')');
            colon = colon == 0 && source[at] == ':' ? at : colon;
        }
        if (colon != 0 && tree_.expects_key() && is_name(source.substr(0, colon)) &&
            !from(source, source.size()).starts_with(':')) {
            const std::string_view key = source.substr(0, colon);
            const std::string_view value = source.substr(colon + 1);
            diagnostics_.error(place, "YAML needs a space after this colon", fmt::format("write {}: {}", key, value));
            add_plain(key, place);
            add_plain(value, {place.line, static_cast<uint32_t>(place.column + colon + 1)});
            skip_empty_ = true;
            return true;
        }
        const std::string_view meant = open > 0 ? report_cut() : std::string_view();
        if (!meant.empty()) {
            add_plain(meant, place);
            skip_before_ = static_cast<size_t>(meant.data() - text_.data()) + meant.size();
            skip_empty_ = true;
        }
        return !meant.empty();
    }

    /// If the latest plain scalar is the first piece of a longer expression, reports that and gives the expression.
    std::string_view report_cut() {
        const std::string_view meant = last_plain_.empty() ? last_plain_ : whole_expression(from(last_plain_, 0));
        if (meant.size() <= last_plain_.size() || meant.find(": ") != std::string_view::npos) {
            return {};
        }
        Advice advice = advise_on_cut(meant);
        diagnostics_.error(last_place_, std::move(advice.message), std::move(advice.hint),
                           static_cast<uint32_t>(count_characters(meant)));
        return meant;
    }

    void explain_failure() {
        if (parser_.error == YAML_MEMORY_ERROR) {
            throw std::bad_alloc();
        }
        if (parser_.error == YAML_READER_ERROR) {
            const std::string_view before = text_.substr(0, parser_.problem_offset);
            const Place place{static_cast<uint32_t>(std::count(before.begin(), before.end(), '\n') + 1),
                              static_cast<uint32_t>(count_characters(before.substr(before.rfind('\n') + 1)) + 1)};
            diagnostics_.add({diagnostics_.file(), place, 0,
                              fmt::format("this is not UTF-8 text: {}", view(parser_.problem)),
                              "save the file as plain text in UTF-8", " ", false});
            return;
        }
        if (byte_at(parser_.problem_mark) < skip_before_ || !report_cut().empty()) {
            return;
        }
        // For what is left open, the place where it was opened says more than the place where that was noticed.
        const std::string_view context = view(parser_.context);
        const bool left_open =
            context.find("scanning") != std::string_view::npos || context.find("flow") != std::string_view::npos;
        const bool tab = view(parser_.problem).find("tab character") != std::string_view::npos;
        const bool earlier = left_open && !tab && parser_.context_mark.line != parser_.problem_mark.line;
        const yaml_mark_t mark = earlier ? parser_.context_mark : parser_.problem_mark;
        const std::string_view rest = line_of(text_.substr(byte_at(mark)), 1);
        Advice advice = advise_on_syntax(view(parser_.problem), context, line_of(text_, mark.line + 1), rest);
        diagnostics_.error(place_of(mark), std::move(advice.message), std::move(advice.hint));
    }

    void add_plain(std::string_view source, Place place) {
        tree_.scalar(source, source, TreeBuilder::Style::plain, place, {});
    }

    /// The rest of the file from `offset` bytes into `part`.
    [[nodiscard]] std::string_view from(std::string_view part, size_t offset) const {
        return text_.substr(static_cast<size_t>(part.data() - text_.data()) + offset);
    }

    /// libyaml counts characters. Marks nearly always move forward, so a cursor makes this linear overall.
    size_t byte_at(const yaml_mark_t& mark) {
        if (ascii_) {
            return std::min(mark.index, text_.size());
        }
        for (; characters_ > mark.index && bytes_ > 0; characters_ -= starts_character(text_[bytes_]) ? 1 : 0) {
            --bytes_;
        }
        for (; characters_ < mark.index && bytes_ < text_.size(); ++characters_) {
            ++bytes_;
            while (bytes_ < text_.size() && !starts_character(text_[bytes_])) {
                ++bytes_;
            }
        }
        return bytes_;
    }

    std::string_view text_;
    bool ascii_;
    Diagnostics& diagnostics_;
    TreeBuilder tree_;
    yaml_parser_t parser_{};
    size_t characters_ = 0;
    size_t bytes_ = 0;
    bool ended_ = false;

    std::string_view last_plain_;  // Inside braces or brackets.
    Place last_place_;
    size_t skip_before_ = 0;   // The end of a mended expression, whose later pieces are dropped.
    bool skip_empty_ = false;  // YAML gives the last piece an empty value of its own.
};

}  // namespace

struct Document::Storage {
    Arena arena;
};

Document::Document(std::string text, std::string path)
    : path_(std::move(path)), text_(std::move(text)), storage_(std::make_unique<Storage>()) {
    if (text_.size() > limits::model_bytes) {
        throw ModelError(fmt::format("'{}' is larger than the limit of {} MB", path_, limits::model_bytes >> 20U));
    }
    drop_byte_order_mark(text_);
    diagnostics_ = Diagnostics(path_, text_);
    root_ = YamlReader(text_, storage_->arena, diagnostics_).read();
}

Document::~Document() = default;

std::shared_ptr<const Document> Document::read(const std::string& path) {
    return parse(read_file(path, limits::model_bytes), path);
}

std::shared_ptr<const Document> Document::parse(std::string text, std::string path) {
    return std::shared_ptr<const Document>(new Document(std::move(text), std::move(path)));
}

}  // namespace sluice
