#include "report/html/page.h"

#include <fmt/format.h>
#include <sluice/version.h>

#include <algorithm>

#include "report/html/canvas.h"

namespace sluice::html {
namespace {

constexpr std::string_view style = R"(
*{box-sizing:border-box}
body{margin:0;background:#f3f5f7;color:#1f2933;font:15px/1.5 system-ui,sans-serif;print-color-adjust:exact}
main{max-width:1040px;margin:24px auto;padding:36px 40px;background:#fff;border-top:5px solid #2166ac;
 border-radius:6px;box-shadow:0 1px 4px #0002;overflow-wrap:anywhere}
h1{margin:0;font-size:30px;line-height:1.2}
h2{margin:36px 0 14px;padding-bottom:6px;border-bottom:1px solid #e4e8ec;font-size:19px;break-after:avoid}
.kind{margin:0 0 4px;color:#2166ac;font-size:12px;font-weight:600;letter-spacing:.08em;text-transform:uppercase}
.note,footer,figcaption small{color:#66727f;font-size:13px;font-weight:400}
.lead{margin:20px 0;font-size:18px}
.warning{margin:10px 0;padding:9px 14px;border-left:4px solid #e08214;background:#fdf3e1;font-size:14px;
 white-space:pre-wrap}
.warning::first-letter{text-transform:uppercase}
.cards{display:grid;grid-template-columns:repeat(auto-fill,minmax(210px,1fr));gap:12px;margin:20px 0}
.card{padding:12px 16px;border:1px solid #e4e8ec;border-radius:8px;color:#66727f;font-size:13px;break-inside:avoid}
.card b{display:block;color:#1f2933;font-size:25px;line-height:1.35;font-weight:600}
.card b small{color:#66727f;font-size:14px;font-weight:400;white-space:nowrap}
.alarming b{color:#c0392b}
.charts{display:grid;grid-template-columns:1fr 1fr;gap:28px 32px;margin:24px 0}
figure{margin:0;min-width:0;break-inside:avoid}
.wide{grid-column:1/-1}
figcaption{margin-bottom:8px;font-weight:600}
figcaption small,td small{display:block}
svg{display:block;width:100%;height:auto}
.scroll{overflow-x:auto;margin:12px 0}
table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;overflow-wrap:normal}
th,td{padding:6px 10px;border-bottom:1px solid #e4e8ec;text-align:right;vertical-align:top}
td{white-space:nowrap}
th{color:#66727f;font-weight:600;vertical-align:bottom}
th:first-child,td:first-child{text-align:left}
td small{color:#66727f;font-size:11.5px}
.marked{background:#e6f4ec}
pre{margin:10px 0;padding:12px 14px;border-radius:6px;background:#f3f5f7;font-size:13px;white-space:pre-wrap}
summary{margin:8px 0;color:#2166ac;cursor:pointer}
footer{margin-top:32px}
@media screen and (max-width:720px){main{margin:0;padding:20px 16px}.charts{grid-template-columns:1fr}}
@media print{body{background:#fff}main{margin:0;padding:12px 0;box-shadow:none}}
)";

/// With what follows `mark` set smaller.
std::string with_small(std::string_view text, size_t mark) {
    if (mark == std::string_view::npos) return escaped(text);
    return fmt::format("{}<small>{}</small>", escaped(text.substr(0, mark)), escaped(text.substr(mark)));
}

}  // namespace

Page::Page(const TextSink& sink, std::string_view kind, std::string_view title, std::string_view subtitle)
    : sink_(sink) {
    sink_(fmt::format(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{1}</title>\n<style>{3}</style>\n</head>\n<body>\n<main>\n"
        "<p class=\"kind\">{0}</p>\n<h1>{1}</h1>\n<p class=\"note\">{2}</p>\n",
        escaped(kind), escaped(title), escaped(subtitle), style));
}

void Page::heading(std::string_view text) { sink_(fmt::format("<h2>{}</h2>\n", escaped(text))); }
void Page::code(std::string_view text) { sink_(fmt::format("<pre>{}</pre>\n", escaped(text))); }

void Page::lead(std::string_view text) {
    if (!text.empty()) sink_(fmt::format("<p class=\"lead\">{}</p>\n", escaped(text)));
}

void Page::note(std::string_view text) {
    if (!text.empty()) sink_(fmt::format("<p class=\"note\">{}</p>\n", escaped(text)));
}

void Page::warnings(const std::vector<std::string>& texts) {
    constexpr size_t most = 8;
    for (size_t i = 0; i < std::min(texts.size(), most); ++i)
        sink_(fmt::format("<p class=\"warning\">{}</p>\n", escaped(texts[i])));
    if (texts.size() > most) note(fmt::format("And {} more.", texts.size() - most));
}

void Page::cards(const std::vector<Card>& cards) {
    sink_("<div class=\"cards\">\n");
    for (const Card& card : cards) {
        sink_(fmt::format("<div class=\"card{}\">{}<b>{}</b>{}</div>\n", card.alarming ? " alarming" : "",
                          escaped(card.label), with_small(card.figure, card.figure.find("±")), escaped(card.detail)));
    }
    sink_("</div>\n");
}

void Page::charts(const std::vector<Chart>& charts) {
    if (charts.empty()) return;
    sink_("<div class=\"charts\">\n");
    for (const Chart& chart : charts) {
        const bool wide = chart.svg.find(fmt::format("viewBox=\"0 0 {} ", full_width)) != std::string::npos;
        sink_(fmt::format("<figure{}><figcaption>{}<small>{}</small></figcaption>\n{}</figure>\n",
                          wide ? " class=\"wide\"" : "", escaped(chart.title), escaped(chart.note), chart.svg));
    }
    sink_("</div>\n");
}

void Page::table(const std::vector<TextRow>& rows, const std::vector<size_t>& marked) {
    sink_("<div class=\"scroll\"><table>\n");
    for (size_t i = 0; i < rows.size(); ++i) {
        std::string row = std::ranges::find(marked, i) != marked.end() ? "<tr class=\"marked\">" : "<tr>";
        for (const std::string& cell : rows[i])
            row += fmt::format("<{0}>{1}</{0}>", i == 0 ? "th" : "td", with_small(cell, cell.find('\n')));
        sink_(row + "</tr>\n");
    }
    sink_("</table></div>\n");
}

void Page::folded(std::string_view title, const std::function<void()>& contents) {
    sink_(fmt::format("<details><summary>{}</summary>\n", escaped(title)));
    contents();
    sink_("</details>\n");
}

void Page::finish() {
    sink_(fmt::format("<footer>Made with Sluice {}.</footer>\n</main>\n</body>\n</html>\n", version()));
}

}  // namespace sluice::html
