#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>
#include <sluice/report.h>

namespace sluice {

/// Gathers small pieces of text for a sink.
class TextBuffer {
public:
    static constexpr size_t longest_number = 32;

    explicit TextBuffer(const TextSink& sink) : sink_(sink) {}

    void put(char c) { text_.push_back(c); }
    void put(std::string_view text) { text_.append(text.data(), text.data() + text.size()); }
    /// A whole number, or the shortest text that reads back as the same double.
    template <class Number>
    void put_number(Number value) {
        // Writing through a pointer is quicker than appending. Adding turns -0 into 0.
        const size_t size = text_.size();
        text_.resize(size + longest_number);
        text_.resize(fmt::format_to(text_.data() + size, FMT_COMPILE("{}"), value + 0) - text_.data());
    }
    void end_line() {
        put('\n');
        if (text_.size() >= piece) flush();
    }
    /// Call at the end too: a destructor could not report that the sink failed.
    void flush() {
        sink_({text_.data(), text_.size()});
        text_.clear();
    }

private:
    static constexpr size_t piece = size_t{1} << 16U;

    const TextSink& sink_;
    fmt::memory_buffer text_;
};

}  // namespace sluice
