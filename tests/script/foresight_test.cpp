#include "rig.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace sluice::test {
namespace {

constexpr Use watched{.item = true, .watched = true};

Tick first_change(const std::string& script, Tick from = 0, Change change = Change::truth) {
    Rig rig;
    const Expr expr = rig.compile(script, watched);
    return next_change(expr, rig.start(from), change, never);
}

TEST(Foresight, FindsTheVeryTick) {
    EXPECT_EQ(first_change("now >= 20"), to_ticks(20));
    EXPECT_EQ(first_change("now > 20"), to_ticks(20) + 1);
    EXPECT_EQ(first_change("item.age <= 8 h"), to_ticks(480) + 1);
    EXPECT_EQ(first_change("9e8 <= now"), to_ticks(9e8));
    EXPECT_EQ(first_change("8 <= now % 24 < 17", to_ticks(17)), to_ticks(32));
    EXPECT_EQ(first_change("floor(now / 24) % 7 == 5"), to_ticks(120));
    EXPECT_EQ(first_change("floor(now / 0.1)", to_ticks(0.25), Change::whole_part), to_ticks(0.3));
    EXPECT_EQ(first_change("now * now >= 49"), to_ticks(7));
    EXPECT_EQ(first_change("0 < (x <= now < 5) < 2"), to_ticks(2));
    EXPECT_EQ(first_change("[0, 0, 1][floor(now) % 3]"), to_ticks(2));
    EXPECT_EQ(first_change("let t = now % 10; if t < x { return 0 }; t >= 4"), to_ticks(4));
    EXPECT_EQ(first_change("lookup([[0, 0], [8, 4]], now, between = \"linear\") >= 1"), to_ticks(2));
    EXPECT_EQ(first_change("now % 0.001 < 0.0005 and now >= 1e6"), to_ticks(1e6));
}

TEST(Foresight, SeesAShortWindow) {
    EXPECT_EQ(first_change("now >= 12345.678 and now <= 12345.678"), to_ticks(12345.678));
    EXPECT_EQ(first_change("abs(now - 5000) <= 0"), to_ticks(5000));
    EXPECT_NEAR(to_units(first_change("sin(now) > 1 - 1e-12", to_ticks(2))), 2.5 * M_PI, 2e-6);
}

TEST(Foresight, SaysNever) {
    for (const char* script :
         {"now < 0", "now >= 0", "now >= inf", "sin(now) > 1", "now % 24 < 24", "y and now > 3", "now - item.age > 1",
          "now % 24 > 20 and now % 24 < 5", "x > 1", "3 < now < 9e8 and now % 0.1 > 0.08 and now % 0.1 < 0.01",
          "xs[floor(now) % 3] > 3", "sqrt(now) - sqrt(now) > 0"}) {
        EXPECT_EQ(first_change(script), never) << script;
    }
}

TEST(Foresight, StopsWhereAScriptWouldFail) { EXPECT_EQ(first_change("xs[floor(now)] > 0"), to_ticks(3)); }

/// Random scripts in which much happens within a few hundred ticks.
class ScriptMaker {
public:
    std::string condition(int depth) {
        switch (depth == 0 ? pick(2) : pick(6)) {
            case 0: return fmt::format("({} {} {})", time(2), comparison(), time(1));
            case 1:
            case 2: return fmt::format("({} {} {})", number(depth + 1), comparison(), number(depth));
            case 3: return fmt::format("({} and {})", condition(depth - 1), condition(depth - 1));
            case 4: return fmt::format("({} or {})", condition(depth - 1), condition(depth - 1));
            default: return fmt::format("(not {})", condition(depth - 1));
        }
    }

    std::string number(int depth) {
        constexpr std::array curves{"abs", "floor", "ceil", "round", "sin", "cos", "tanh"};
        switch (depth == 0 ? pick(2) : pick(9)) {
            case 0: return fmt::format("({})", (static_cast<double>(pick(13)) - 4) / 2);
            case 1: return fmt::format("({} / {})", time(1), to_units(40 + pick(60)));
            case 2:
            case 3: return fmt::format("({} {} {})", number(depth - 1), "+-*"[pick(3)], number(depth - 1));
            case 4: return fmt::format("({} {} {})", number(depth - 1), "/%^"[pick(3)], 1 + pick(3));
            case 5: return fmt::format("{}({})", curves.at(pick(curves.size())), number(depth - 1));
            case 6:
                return fmt::format("{}({}, {})", pick(2) == 0 ? "min" : "max", number(depth - 1), number(depth - 1));
            case 7: return fmt::format("({} / (0.5 + sqrt(abs({}))))", number(depth - 1), number(depth - 1));
            default: return fmt::format("({} if {} else {})", number(depth - 1), condition(0), number(depth - 1));
        }
    }

    Tick pick(uint64_t count) { return static_cast<Tick>(stream_.below(count)); }

private:
    const char* comparison() { return std::array{"<", "<=", ">", ">="}.at(pick(4)); }

    std::string time(int depth) {
        switch (depth == 0 ? pick(3) : pick(6)) {
            case 0: return "now";
            case 1: return "item.age";
            case 2: return fmt::format("{}", to_units(pick(300)));
            case 3: return fmt::format("({} % {})", time(depth - 1), to_units(1 + pick(120)));
            default: return fmt::format("({} {} {})", time(depth - 1), "+-"[pick(2)], time(depth - 1));
        }
    }

    Stream stream_{1, 2, 3};
};

TEST(Foresight, AgreesWithLookingAtEveryTick) {
    ScriptMaker maker;
    int changes = 0;
    for (int round = 0; round < 1500; ++round) {
        const bool is_condition = round % 3 != 0;
        const std::string script = is_condition ? maker.condition(2) : "let n = " + maker.number(3) + "; n + 0";
        Rig rig;
        const Expr expr = rig.compile(script, watched);
        const Frame start = rig.start(maker.pick(50));
        const Tick until = start.now + 300;
        const auto seen = [&](Tick time) { return std::floor(expr({time, start.item})); };
        Tick wanted = start.now + 1;
        while (wanted <= until && seen(wanted) == seen(start.now)) {
            ++wanted;
        }
        changes += wanted <= until ? 1 : 0;
        EXPECT_EQ(next_change(expr, start, is_condition ? Change::truth : Change::whole_part, until),
                  wanted <= until ? wanted : never)
            << script << " from " << start.now;
    }
    EXPECT_GT(changes, 400);
}

TEST(Foresight, RangesHoldEveryValue) {
    ScriptMaker maker;
    for (int round = 0; round < 1000; ++round) {
        const std::string script = maker.number(3);
        Rig rig;
        const Expr expr = rig.compile(script, watched);
        Frame frame = rig.start(maker.pick(400));
        const Tick until = frame.now + maker.pick(60);
        const Range range = expr.op()->range(frame, until);
        for (; frame.now <= until; ++frame.now) {
            ASSERT_TRUE(range.low <= expr(frame) && expr(frame) <= range.high) << script << " at " << frame.now;
        }
    }
}

}  // namespace
}  // namespace sluice::test
