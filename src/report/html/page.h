// The parts of a report's web page. All text given here is plain, and is escaped.
#pragma once

#include <sluice/experiment_report.h>

#include "report/text_table.h"

namespace sluice::html {

/// A headline figure.
struct Card {
    std::string label;
    std::string figure;  ///< What follows a ± is set smaller.
    std::string detail;
    bool alarming = false;
};

class Page {
public:
    Page(const TextSink& sink, std::string_view kind, std::string_view title, std::string_view subtitle);

    void heading(std::string_view text);
    /// The answer, set to stand out.
    void lead(std::string_view text);
    void note(std::string_view text);
    void warnings(const std::vector<std::string>& texts);
    void code(std::string_view text);
    void cards(const std::vector<Card>& cards);
    void charts(const std::vector<Chart>& charts);
    /// The first row is the heading. A new line in a cell starts a smaller line. Rows listed in `marked` are tinted.
    void table(const std::vector<TextRow>& rows, const std::vector<size_t>& marked = {});
    /// What `contents` writes is hidden until the reader asks for it.
    void folded(std::string_view title, const std::function<void()>& contents);
    void finish();

private:
    const TextSink& sink_;
};

}  // namespace sluice::html
