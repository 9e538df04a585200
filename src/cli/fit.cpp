#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "cli/answers.h"
#include "experiment/fit/columns.h"

namespace sluice::cli {
namespace {

/// The place of the option's value among `words`, counted from 1, or 0 if it was not given.
int word_among(const Arguments& arguments, const std::string& option, const std::vector<std::string_view>& words) {
    const std::optional<std::string> given = arguments.text(option);
    if (!given) return 0;
    const auto found = std::ranges::find(words, *given);
    if (found == words.end())
        throw ModelError(fmt::format("{} cannot be '{}'", option, *given), suggest(*given, words));
    return static_cast<int>(found - words.begin()) + 1;
}

/// In seconds for dates, and else a bare number. 0 if it was not given.
double length_of(const Arguments& arguments, const std::string& option, bool dated) {
    constexpr std::array<std::pair<std::string_view, double>, 4> units{
        {{"s", 1}, {"min", 60}, {"h", 3600}, {"d", 86'400}}};
    const std::optional<std::string> given = arguments.text(option);
    if (!given) return 0;
    double length = dated ? 0 : parse_number(trim(*given)).value_or(0);
    for (const auto& [unit, seconds] : units) {
        if (!dated || !given->ends_with(unit)) continue;
        length =
            seconds * parse_number(trim(std::string_view(*given).substr(0, given->size() - unit.size()))).value_or(0);
    }
    if (length > 0) return length;
    throw ModelError(
        fmt::format("{} cannot be '{}'", option, *given),
        dated ? "give a length with its unit, such as '30 min'" : "give a number in the unit of the column");
}

template <class Fit>
int answer_with(const Fit& fit, const Arguments& arguments, ReportFile& report) {
    if (arguments.has("--json")) {
        write_json(fit, print_out);
    } else {
        write_summary(fit, print_out);
    }
    warn_of(fit.warnings);
    report.write(fit);
    return status_ok;
}

int fit_data(const Arguments& arguments) {
    refuse_clashing_files(arguments);
    const TableFormat format{
        static_cast<DecimalMark>(word_among(arguments, "--decimal", {"point", "comma"})),
        static_cast<DateOrder>(word_among(arguments, "--date-order", {"day_first", "month_first"}))};
    const std::string name = arguments.text("--column").value_or("");
    const std::shared_ptr<const Table> table = Table::read(*arguments.text("DATA"), name);
    ReportFile report(arguments);

    using enum Table::Kind;
    const bool arrivals = arguments.has("--arrivals") || arguments.has("--step") || arguments.has("--period");
    const Table::Kind kind = table->kind(arrivals ? column_to_fit(*table, name, {dates, clock_times, numbers})
                                                  : column_to_fit(*table, name, {numbers, dates, clock_times}));
    const bool dated = kind == dates || kind == clock_times;
    if (!arrivals && !dated) return answer_with(fit_column(*table, name, format), arguments, report);
    const ArrivalOptions options{length_of(arguments, "--step", dated), length_of(arguments, "--period", dated)};
    return answer_with(fit_arrivals(*table, name, format, options), arguments, report);
}

}  // namespace

Command fit_command() {
    return {"fit", "Fit distributions to a column of data, or a rate to times of arrival",
            "sluice fit visits.csv --column minutes",
            with_answer_options({
                {.name = "DATA", .help = "A CSV file", .required = true},
                {"--column", "NAME", "The column, if several could be meant"},
                {"--arrivals", "", "The values are times of arrival, as dates always are"},
                {"--step", "LENGTH", "Of the rate's steps (default for dates: '1 h')"},
                {"--period", "LENGTH", "After which the rate repeats; for dates '1 d' or '7 d'"},
                {"--decimal", "MARK", "point or comma, if the numbers could be read both ways"},
                {"--date-order", "ORDER", "day_first or month_first, if the dates could be read both ways"},
            }),
            fit_data};
}

}  // namespace sluice::cli
