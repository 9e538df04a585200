// Random jobs at a shared resource, against a plain restatement of the rules; and random plants, against themselves.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sluice/random.h>

#include <algorithm>

#include "support/models.h"

namespace sluice::test {
namespace {

Stream stream_for(uint64_t seed) {
    Stream stream;
    stream.seed(seed, 1, 0);
    return stream;
}

struct Task {
    double arrival;
    size_t line;
    int rank;
    int units;
    double work;
    double left = 0;
    int started = 0;  // 0 unless it is running.
    double end = -1;
};

/// Serves `tasks`, which are in order of arrival, and sets their ends.
void serve(std::vector<Task>& tasks, int capacity, std::string_view preempt) {
    std::vector<Task*> present;
    int starts = 0;
    double now = 0;
    const auto grant = [&] {
        std::ranges::sort(present, {}, [](const Task* each) { return std::pair(-each->rank, each->arrival); });
        const auto first = std::ranges::find(present, 0, &Task::started);
        if (first == present.end()) {
            return false;
        }
        int free = capacity;
        std::vector<Task*> lower;
        for (Task* each : present) {
            free -= each->started != 0 ? each->units : 0;
            if (each->started != 0 && each->rank < (*first)->rank && preempt != "never") {
                lower.push_back(each);
            }
        }
        std::ranges::sort(lower, {}, [](const Task* each) { return std::pair(each->rank, -each->started); });
        size_t victims = 0;
        for (; free < (*first)->units && victims < lower.size(); ++victims) {
            free += lower[victims]->units;
        }
        if (free < (*first)->units) {
            return false;
        }
        for (Task* victim : std::span(lower).first(victims)) {
            victim->started = 0;
            victim->left = preempt == "restart" ? victim->work : victim->left;
        }
        (*first)->started = ++starts;
        return true;
    };
    for (auto next = tasks.begin(); next != tasks.end() || !present.empty();) {
        double step = next != tasks.end() ? next->arrival - now : 1e9;
        for (const Task* each : present) {
            step = each->started != 0 ? std::min(step, each->left) : step;
        }
        now += step;
        for (Task* each : present) {
            each->left -= each->started != 0 ? step : 0;
            each->end = now;
        }
        std::erase_if(present, [](const Task* each) { return each->left == 0; });
        while (grant()) {
        }
        if (next != tasks.end() && next->arrival == now) {
            next->left = next->work;
            present.push_back(&*next++);
        }
        while (grant()) {
        }
    }
}

std::string model_of(const std::vector<Task>& tasks, int capacity, std::string_view preempt) {
    std::string text =
        fmt::format("elements:\n  crew: {{type: resource, capacity: {}, preempt: {}}}\n", capacity, preempt);
    text += "  door:\n    type: source\n    arrivals:\n";
    for (const Task& task : tasks) {
        text += fmt::format("      - {{time: {}, line: {}, rank: {}, units: {}, work: {}}}\n", task.arrival, task.line,
                            task.rank, task.units, task.work);
    }
    return text + R"(  line: {type: queue, count: 3, priority: item.rank, accept: item.line == i}
  bay: {type: server, count: 3, capacity: inf, time: item.work, priority: item.rank, needs: {crew: item.units}}
  done: {type: sink, on_enter: 'record("out", item.id)'}
connect: [door -> line, "line[i] -> bay[i]", bay -> done]
)";
}

TEST(Resources, ServeRandomJobsByTheRules) {
    for (uint64_t seed = 0; seed < 60; ++seed) {
        Stream random = stream_for(seed);
        const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
        const int capacity = 1 + below(4);
        const std::string_view preempt = std::array{"never", "resume", "restart"}.at(seed % 3);
        std::vector<Task> tasks;
        for (double time = 0; tasks.size() < 40; time += 1 + below(3)) {
            tasks.push_back({time, random.below(3), below(3), 1 + below(capacity), 1.0 + below(6)});
        }
        const Ran ran = run_text(model_of(tasks, capacity, preempt));
        serve(tasks, capacity, preempt);
        const std::vector<double> ids = ran.values("out");
        const std::vector<double> times = ran.times("out");
        ASSERT_EQ(ids.size(), tasks.size());
        for (size_t index = 0; index < ids.size(); ++index) {
            ASSERT_EQ(times[index], tasks.at(static_cast<size_t>(ids[index]) - 1).end) << "seed " << seed;
        }
    }
}

/// Three lines with whole-number times, so that ties abound. Nothing is kept, so it cannot deadlock.
std::vector<std::string> random_plant(Stream& random, std::string& links) {
    const auto one_of = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[random.below(texts.size())];
    };
    const auto rule = [&] { return one_of({"resume", "restart"}); };
    std::vector<std::string> elements{
        fmt::format("x: {{type: resource, capacity: {}, preempt: {}}}", one_of({"2", "staff + 1"}),
                    one_of({"never", rule()})),
        fmt::format("y: {{type: resource, capacity: staff, at_shift_end: {}}}", one_of({"finish", rule()})),
        "mechanic: {type: resource}",
        "done: {type: sink, on_enter: 'record(\"out\", item.id)'}",
    };
    for (int line = 0; line < 3; ++line) {
        elements.push_back(fmt::format(
            "door{}: {{type: source, interarrival: 1 + poisson(2), limit: 25, on_create: item.rank = poisson(1)}}",
            line));
        links += fmt::format("  - door{0} -> wait{0}0 -> work{0}0 -> wait{0}1 -> work{0}1 -> done\n", line);
        for (int stage = 0; stage < 2; ++stage) {
            elements.push_back(
                fmt::format("wait{}{}: {{type: {}}}", line, stage,
                            one_of({"queue", "queue, priority: item.rank", "queue, patience: 6", "delay, time: 1",
                                    "queue, overtake: true, patience: 9", "queue, release: now % 7 < 5"})));
            elements.push_back(
                fmt::format("work{}{}: {{type: server, time: poisson(1.5), capacity: {}, needs: {}{}{}}}", line, stage,
                            one_of({"1", "2", "inf", "staff, at_shift_end: resume"}),
                            one_of({"{x: 1}", "{x: 1, y: 1}", "{x: 1 + (item.rank > 1)}", "{x: {same: true}}",
                                    "{z: {any_of: [y, x]}}"}),
                            one_of({"", ", priority: item.rank"}),
                            one_of({"", ", setup: 1, setup_by: item.rank", ", processors: 1", ", time_slice: 1",
                                    ", breakdowns: [{uptime: 9, repair: 2, needs: {mechanic: 1}}]"})));
        }
    }
    return elements;
}

TEST(Resources, RandomPlantsLoseNothingAndIgnoreTheOrderOfElements) {
    for (uint64_t seed = 0; seed < 60; ++seed) {
        Stream random = stream_for(seed);
        std::string links;
        std::vector<std::string> elements = random_plant(random, links);
        const auto text = [&] {
            return fmt::format(
                "profiles: {{staff: {{steps: [[0, 2], [20, 0], [24, 1]], repeat: 30}}}}\nrun: {{replications: 1}}\n"
                "outputs: {{held: x.in_use + y.in_use}}\nelements:\n  {}\nconnect:\n{}",
                fmt::join(elements, "\n  "), links);
        };
        SCOPED_TRACE(text());
        const Ran ran = run_text(text());
        double gone = ran["done.entered"];
        for (const std::string& element : elements) {
            gone += element.find("patience") != std::string::npos ? ran[element.substr(0, 6) + ".reneged"] : 0;
        }
        ASSERT_EQ(gone, 75);
        ASSERT_EQ(ran["held"], 0);
        std::ranges::reverse(elements);
        const Ran traced = trace_text(text());  // Which also takes no shortcut.
        ASSERT_EQ(traced.values("out"), ran.values("out"));
        ASSERT_EQ(traced.times("out"), ran.times("out"));
    }
}

/// With units that items keep, some plants deadlock. A run that is cut short may say so only if the whole run does.
TEST(Resources, ReportOnlyTrueDeadlocks) {
    int deadlocks = 0;
    for (uint64_t seed = 100; seed < 160; ++seed) {
        Stream random = stream_for(seed);
        std::string links;
        std::string elements = fmt::format("{}", fmt::join(random_plant(random, links), "\n  "));
        if (const size_t need = elements.find("{x: 1}"); need != std::string::npos) {
            elements.replace(need, 6, "{x: {keep: true}}");
        }
        const auto error_by = [&](std::string_view until) {
            return error_of(
                fmt::format("profiles: {{staff: {{steps: [[0, 2], [20, 0], [24, 1], [30, 2]]}}}}\n"
                            "run: {{replications: 1, until: {}}}\nelements:\n  {}\nconnect:\n{}",
                            until, elements, links));
        };
        const std::string whole = error_by("2000");
        ASSERT_TRUE(whole.empty() || whole.find("deadlock") != std::string::npos) << whole;
        deadlocks += whole.empty() ? 0 : 1;
        for (const std::string_view until : {"15", "40", "65"}) {
            ASSERT_TRUE(!whole.empty() || error_by(until).empty()) << error_by(until) << elements;
        }
    }
    EXPECT_GT(deadlocks, 0);
    EXPECT_LT(deadlocks, 30);
}

}  // namespace
}  // namespace sluice::test
