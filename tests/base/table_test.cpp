#include <gmock/gmock.h>
#include <sluice/table.h>

#include <cmath>
#include <random>

#include "support/files.h"

namespace sluice {
namespace {

using testing::HasSubstr;

/// The `time` and `size` columns in one spelling, or the error.
std::string digest(const std::string& csv, TableFormat format = {}) {
    try {
        const auto table = Table::parse(csv, "t.csv", "time");
        const auto dates = table->dates(table->column("time"), format);
        const auto sizes = table->numbers(table->column("size"), format);
        std::string text;
        for (size_t row = 0; row < table->rows(); ++row) {
            text += format_date(dates[row].microseconds) + "=" + testing::PrintToString(sizes[row]) + " ";
        }
        return text;
    } catch (const ModelError& error) {
        return error.what();
    }
}

TEST(Table, GivesTheSameResultHoweverTheFileWasSaved) {
    for (const char* csv : {
             "time,size\n2024-03-01 08:00,1234.5\n2024-03-25 13:30,-2\n",
             "\xEF\xBB\xBFTime , SIZE\r\n2024-03-01T08:00:00, 1234.5\r\n\r\n2024-03-25T13:30:00 ,-2",
             "time;size\r01.03.2024 08:00;1.234,5\r25.03.2024 13:30;\u22122\r;\r",
             "size\ttime\n1 234,5\t1 Mar 2024 8:00\n2-\t25-Mar-24 13:30\n",
             "\"time\",\"size\",\n\"3/1/2024 8:00 AM\",\"1,234.5\",\n\"3/25/2024 1:30 PM\",\"(2)\",\n",
             ("Log of arrivals, March\nTime,12:00\n\n# a \"note\ntime,size\n,[kg]\n2024/3/1 8:00,1.2345e3\n"
              "2024/3/25 13:30,-2.0\nTotal,1232.5\n"),
             "sep=;\nnote;time;size\n\"two\nlines\";March 1, 2024 08:00;1234,5\n#7;Mon, 25 March 2024 13:30;-2\n",
         }) {
        EXPECT_EQ(digest(csv), "2024-03-01T08:00:00=1234.5 2024-03-25T13:30:00=-2 ") << csv;
    }
}

TEST(Table, RefusesWhatCanBeReadTwoWaysUntilTold) {
    const std::string csv = "time;size\n01/02/2024;1.234\n";
    EXPECT_THAT(digest(csv), HasSubstr("t.csv:2:1: error: column 'time': the date '01/02/2024' is ambiguous"));
    EXPECT_THAT(digest(csv, {DecimalMark::unknown, DateOrder::day_first}), HasSubstr("t.csv:2:12"));
    EXPECT_EQ(digest(csv, {DecimalMark::comma, DateOrder::day_first}), "2024-02-01T00:00:00=1234 ");
    EXPECT_EQ(digest(csv, {DecimalMark::point, DateOrder::month_first}), "2024-01-02T00:00:00=1.234 ");
}

TEST(Table, NamesTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> samples = {
        {"time,size\n2024-01-01,1\n\n2024-01-02,about 3\n",
         "t.csv:4:12: error: column 'size': 'about 3' is not a number"},
        {"time,size\n2024-01-01,#DIV/0!\n", "not a number"},
        {"time,size\n2023-02-29,1\n", "'2023-02-29' is not a date"},
        {"time,size\n13/01/2024,1\n01/14/2024,1\n", "t.csv:3:1"},
        {"time;size\n2024-01-01;1,5\n2024-01-02;2.5\n", "decimal comma"},
        {"time,size\n2024-01-01,1\n2024-01-02,1\n2024-01-03,1,5\n", "3 cells"},
        {"time,size\n2024-01-01,\"1\n2024-01-02,2\n", "never closed"},
        {"time,sise\n2024-01-01,1\n", "did you mean 'sise'"},
        {"time,size,size\n2024-01-01,1,2\n", "two columns"},
        {"2024-01-01,1\n", "no row of column names"},
        {"", "empty"},
    };
    for (const auto& [csv, expected] : samples) {
        EXPECT_THAT(digest(csv), HasSubstr(expected)) << csv;
    }
}

TEST(Table, MissingIsNeverZero) {
    const auto table = Table::parse("t,x\n1,\n2,NA\n3,n/a\n4\n5,0\n", "t.csv");
    EXPECT_EQ(table->kind(1), Table::Kind::numbers);
    const auto numbers = table->numbers(1);
    EXPECT_EQ(std::ranges::count_if(numbers, [](double x) { return std::isnan(x); }), 4);
    EXPECT_EQ(numbers[4], 0);
}

TEST(Table, ReadsOneColumnWithATitleAndDecimalCommas) {
    const auto table = Table::parse("Service times\n\nminutes\n1,5\n2\n2,25\n", "t.csv");
    EXPECT_THAT(table->names(), testing::ElementsAre("minutes"));
    EXPECT_THAT(table->numbers(0), testing::ElementsAre(1.5, 2, 2.25));
}

TEST(TableCache, ReadsAFileOnceUntilItChangesAndPrefersSuppliedTables) {
    const test::Scratch scratch;
    const std::string path = scratch.write("t.csv", "x\n1\n");
    TableCache cache;
    const auto first = cache.get("", path);
    EXPECT_EQ(cache.get("", path), first);
    scratch.write("t.csv", "x\n1\n2\n");
    EXPECT_EQ(cache.get("", path)->rows(), 2U);
    cache.supply(path, Table::from_columns("mine", {{"x", std::vector<double>{4, 5, 6}}}));
    EXPECT_THAT(cache.get("", path)->numbers(0), testing::ElementsAre(4, 5, 6));
    EXPECT_THROW(Table::from_columns("t", {{"x", std::vector<double>{1}}, {"y", std::vector<double>{}}}), ModelError);
}

TEST(Dates, MatchKnownInstantsAndOffsets) {
    EXPECT_EQ(parse_date("2001-09-09 01:46:40")->microseconds, 1'000'000'000 * microseconds_per_second);
    EXPECT_EQ(parse_date("2001-09-09T03:46:40+02:00")->on_clock(0), 1'000'000'000 * microseconds_per_second);
    EXPECT_EQ(parse_date("1999-12-31 24:00")->microseconds, parse_date("2000-01-01")->microseconds);
    EXPECT_EQ(parse_clock("12:15 am"), 900 * microseconds_per_second);
    for (const char* text : {"1900-02-29", "2000 - 1 - 1", "2024-03-01 25:00", "01/02/2024", "1.5", "2024-03-011"}) {
        EXPECT_FALSE(parse_date(text)) << text;
    }
}

TEST(Dates, ReadBackWhatIsWritten) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 500; ++i) {
        const int64_t moment =
            static_cast<int64_t>(random() % (200'000 * microseconds_per_day)) - (100'000 * microseconds_per_day);
        EXPECT_EQ(parse_date(format_date(moment))->microseconds, moment);
    }
}

}  // namespace
}  // namespace sluice
