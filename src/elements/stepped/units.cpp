#include "elements/stepped/units.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sluice/errors.h>
#include <udunits2.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "base/files.h"
#include "base/text.h"

namespace sluice {
namespace {

using Respelling = std::pair<std::string_view, std::string_view>;

/// Hydrologists' words that the database lacks, or takes for something else. Its acre is of survey feet.
constexpr auto respellings = std::to_array<Respelling>({
    {"cfs", "ft3/s"},
    {"CFS", "ft3/s"},
    {"cusec", "ft3/s"},
    {"cusecs", "ft3/s"},
    {"cms", "m3/s"},
    {"CMS", "m3/s"},
    {"cumec", "m3/s"},
    {"cumecs", "m3/s"},
    {"mgd", "(3785.411784 m3)/d"},
    {"MGD", "(3785.411784 m3)/d"},
    {"acre", "(43560 ft2)"},
    {"acres", "(43560 ft2)"},
    {"ac", "(43560 ft2)"},
    {"af", "(43560 ft3)"},
    {"AF", "(43560 ft3)"},
    {"acft", "(43560 ft3)"},
    {"Mm3", "hm3"},
    {"MCM", "hm3"},
    {"ha", "hm2"},
    {"L", "l"},
    {"C", "degC"},
    {"F", "degF"},
    {"sec", "s"},
    {"hr", "h"},
    {"hour", "h"},
    {"day", "d"},
});

constexpr auto time_words =
    std::to_array<std::pair<std::string_view, int64_t>>({{"s", 1}, {"min", 60}, {"h", 3600}, {"d", 86'400}});

std::string respell(std::string_view unit) {
    std::string result;
    for (unit = trim(unit); !unit.empty();) {
        const std::string_view word(unit.begin(), std::ranges::find_if_not(unit, is_name_character));
        const auto known = std::ranges::find(respellings, word, &Respelling::first);
        const size_t length = std::max<size_t>(word.size(), 1);
        // The hyphen of acre-ft multiplies.
        const bool joins = unit.size() > 1 && unit[0] == '-' && is_letter(unit[1]);
        result += known != respellings.end() ? known->second : (joins ? "*" : unit.substr(0, length));
        unit.remove_prefix(length);
    }
    return result;
}

/// The seconds in the time after the last stroke, which is then taken off; or nothing.
std::optional<int64_t> take_time(std::string& unit) {
    const size_t stroke = unit.rfind('/');
    for (const auto& [word, seconds] : time_words) {
        if (stroke != std::string::npos && trim(std::string_view(unit).substr(stroke + 1)) == word) {
            unit = std::string(trim(std::string_view(unit).substr(0, stroke)));
            return seconds;
        }
    }
    return std::nullopt;
}

std::string_view time_word(int64_t seconds) {
    return std::ranges::find_if(time_words, [&](const auto& each) { return each.second == seconds; })->first;
}

/// Where a wheel carries its copy.
std::string packaged_database() {
    Dl_info library{};
    dladdr(&time_words, &library);
    return folder_of(library.dli_fname != nullptr ? library.dli_fname : "") + "../share/sluice/udunits/udunits2.xml";
}

/// The library is not safe for threads, and a calibration asks the same few questions again and again.
class UnitDatabase {
public:
    UnitDatabase() {
        ut_set_error_message_handler(ut_ignore);
        const std::string own = packaged_database();
        system_.reset(ut_read_xml(access(own.c_str(), R_OK) == 0 ? own.c_str() : nullptr));
        if (!system_) {
            throw ModelError("the database of units cannot be read",
                             "install UDUNITS-2, or set UDUNITS2_XML_PATH to its udunits2.xml");
        }
    }

    /// Nothing if they measure different things.
    std::optional<UnitConversion> convert(std::string_view from, std::string_view to, bool from_per_second) {
        const std::lock_guard lock(mutex_);
        const std::tuple key{std::string(from), std::string(to), from_per_second};
        if (const auto found = answers_.find(key); found != answers_.end()) {
            return found->second;
        }
        Unit source = parse(from);
        if (from_per_second) {
            source.reset(ut_divide(source.get(), parse("s").get()));
        }
        const Unit target = parse(to);
        // The library would also convert a unit to its reciprocal.
        const Unit quotient(ut_divide(source.get(), target.get()), ut_free);
        if (!quotient || ut_is_dimensionless(quotient.get()) == 0) {
            return std::nullopt;
        }
        const std::unique_ptr<cv_converter, void (*)(cv_converter*)> converter(
            ut_get_converter(source.get(), target.get()), cv_free);
        if (!converter) {
            return std::nullopt;
        }
        // A large step keeps the offset's rounding out of the scale.
        constexpr double step = 0x1p40;
        const double offset = cv_convert_double(converter.get(), 0);
        return answers_[key] = {(cv_convert_double(converter.get(), step) - offset) / step, offset};
    }

private:
    using Unit = std::unique_ptr<ut_unit, void (*)(ut_unit*)>;

    [[nodiscard]] Unit parse(std::string_view text) const {
        constexpr size_t longest = 200;
        Unit unit(text.size() > longest ? nullptr : ut_parse(system_.get(), respell(text).c_str(), UT_UTF8), ut_free);
        if (!unit) {
            throw ModelError(fmt::format("the unit '{}' is not known", text.substr(0, longest)),
                             "write it like m3/s, cfs, l/s, mm/d, km2, acre*ft or degC");
        }
        return unit;
    }

    std::mutex mutex_;
    std::unique_ptr<ut_system, void (*)(ut_system*)> system_{nullptr, ut_free_system};
    std::map<std::tuple<std::string, std::string, bool>, UnitConversion> answers_;
};

UnitDatabase& unit_database() {
    static UnitDatabase database;
    return database;
}

}  // namespace

bool same_unit(std::string_view a, std::string_view b) { return a == b || respell(a) == respell(b); }

UnitConversion convert_units(std::string_view from, std::string_view to) {
    if (same_unit(from, to)) {
        return {};
    }
    if (const auto conversion = unit_database().convert(from, to, false)) {
        return *conversion;
    }
    throw ModelError(fmt::format("{} and {} measure different things", from, to),
                     "check both ports' units and kinds; a runoff element with an `area` has the output `discharge`");
}

double rate_of_one_per_second(std::string_view amount, std::string_view rate) {
    std::string rest = respell(rate);
    if (const std::optional<int64_t> seconds = take_time(rest); seconds && rest == respell(amount)) {
        return static_cast<double>(*seconds);
    }
    if (const auto conversion = unit_database().convert(amount, rate, true)) {
        return conversion->scale;
    }
    throw ModelError(fmt::format("{} is not a rate of {}: they measure different things", rate, amount),
                     "check both ports' units and kinds; a runoff element with an `area` has the output `discharge`");
}

bool is_rate(std::string_view unit) {
    std::string rest = respell(unit);
    return take_time(rest).has_value();
}

double seconds_in_rate(std::string_view rate, int64_t seconds_per_unit) {
    std::string rest = respell(rate);
    return static_cast<double>(take_time(rest).value_or(seconds_per_unit));
}

std::string amount_of(std::string_view rate, int64_t seconds_per_unit) {
    std::string rest = respell(rate);
    return take_time(rest) ? rest : fmt::format("({})*{}", rate, time_word(seconds_per_unit));
}

std::string per_time(std::string_view amount, int64_t seconds_per_unit) {
    return fmt::format("{}/{}", amount, time_word(seconds_per_unit));
}

std::string unit_of_totals(std::string_view unit, double seconds) {
    std::string rest = respell(unit);
    const std::optional<int64_t> per = take_time(rest);
    return per && static_cast<double>(*per) == seconds ? rest : std::string(unit);
}

}  // namespace sluice
