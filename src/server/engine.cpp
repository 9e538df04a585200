// An engine process: it answers the front end's requests, and between them goes on toward the time asked for.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "server/channel.h"
#include "server/describe.h"
#include "server/edits.h"
#include "server/engines.h"
#include "server/frame.h"
#include "server/inspect.h"
#include "server/job.h"

namespace sluice::server {
namespace {

using namespace std::chrono_literals;

/// A loaded model, and its replication on show.
struct Showing {
    Showing(const std::shared_ptr<const Model>& model, uint64_t replication)
        : playback(model, replication), camera(playback.run()) {}

    Playback playback;
    Camera camera;
    std::optional<ItemTracker> tracker;
    /// A variant that ends when a condition holds. The playback then goes to that time.
    std::optional<Playback> search;
};

/// Time units to a second at which the eye can follow what happens.
double pace_of(const Playback& playback) {
    constexpr int instants = 400;
    const Playback scout(playback, playback.model());
    Run& run = scout.run();
    const auto deadline = Playback::Clock::now() + 50ms;
    int count = 0;
    try {
        while (count < instants && Playback::Clock::now() < deadline && run.advance(never, 1)) ++count;
    } catch (const RunError&) {  // NOLINT(bugprone-empty-catch): playing will show it
    }
    const double per_second = 3 + static_cast<double>(run.elements().size()) / 3;
    const double span = to_units(run.over() ? run.now() : run.settings().until);
    return std::min(to_units(run.now()) / (count + 1) * per_second, span / 15);
}

class Engine {
public:
    explicit Engine(const std::string& folder) : folder_(folder) {}

    Reply answer(const std::string& message) {
        try {
            return dispatch(Json::parse(message));
        } catch (const ModelError& error) {
            return {{{"problems", describe_problems(error.diagnostics())}}};
        } catch (const std::bad_alloc&) {
            showing_.reset();
            return {{{"error", "The model needs more memory than the studio allows."}}};
        } catch (const std::exception& error) {
            return {{{"error", error.what()}}};
        }
    }

    [[nodiscard]] bool working() const { return showing_ && (showing_->search || showing_->playback.working()); }

    void work(Playback::Clock::duration budget) {
        std::optional<Playback>& search = showing_->search;
        if (search) {
            search->work(budget);
            if (search->working()) return;
            showing_->playback.aim(search->run().now());
            search.reset();
        }
        showing_->playback.work(budget);
    }

private:
    Reply dispatch(const Json& request) {
        const auto op = request.at("op").get<std::string>();
        if (op == "language") return {describe_language()};
        if (op == "load") return {load(request)};
        if (op == "edit") return {plan_edit(request, showing_ ? showing_->playback.model().get() : nullptr)};
        if (op == "start_job") job_.emplace(load_source(request.at("source"), folder_).model, request);
        if (job_ && request.value("cancel", false)) job_->cancel();
        if (job_) return {job_->status()};
        if (!showing_) throw std::runtime_error("No model is loaded.");
        if (op == "element") return {inspect_element(showing_->playback, element_in(request))};
        if (op == "pace") return {{{"pace", pace_of(showing_->playback)}}};
        if (op == "item") return {inspect_item(request.at("id").get<uint32_t>())};
        steer(op, request);
        return picture(request.value("animate", false));
    }

    Json load(const Json& request) {
        Loaded loaded = load_source(request.at("source"), folder_);
        if (auto warmed = with_warmup_found(*loaded.model)) loaded.model = std::move(warmed);
        showing_.reset();
        showing_ = std::make_unique<Showing>(loaded.model, request.value("replication", uint64_t{1}));
        showing_->playback.work(10ms);
        return {{"model", describe_model(loaded, showing_->playback.run())},
                {"problems", describe_problems(loaded.model->warnings())}};
    }

    void steer(const std::string& op, const Json& request) {
        Playback& playback = showing_->playback;
        if (op == "look") return;
        showing_->search.reset();
        playback.trace(request.value("animate", false) ? &showing_->camera : nullptr);
        if (op == "go") {
            const Json& to = request.at("to");
            playback.aim(to.is_string() ? playback.model()->parse_time(to.get<std::string>())
                                        : to_ticks(std::max(0.0, to.get<double>())));
        } else if (op == "run") {
            playback.aim(never);
        } else if (op == "step") {
            playback.aim_at_next_event();
        } else if (op == "pause") {
            playback.aim(playback.run().now());
        } else if (op == "search") {
            showing_->search.emplace(playback, load_source(request.at("source"), folder_).model).aim(never);
        } else if (Element* element = element_in(request); element != nullptr && op == "stop") {
            showing_->tracker.reset();
            playback.set_stopped(*element, request.at("stopped").get<bool>());
        } else {
            throw std::runtime_error("unknown request");
        }
    }

    Reply picture(bool animate) {
        if (working()) work(animate ? 12ms : 30ms);
        showing_->playback.trace(nullptr);
        Reply reply = showing_->camera.take(showing_->playback);
        reply.head["working"] = working();
        return reply;
    }

    Json inspect_item(uint32_t id) {
        if (!showing_->tracker) showing_->tracker.emplace(showing_->playback);
        return showing_->tracker->inspect(id);
    }

    Element* element_in(const Json& request) const {
        const std::span<const Run::Identity> elements = showing_->playback.run().elements();
        const size_t index = request.value("element", elements.size());
        return index < elements.size() ? elements[index].element : nullptr;
    }

    Folder folder_;
    std::unique_ptr<Showing> showing_;
    std::optional<Job> job_;
};

/// Leaves half of the machine's memory to the browser, which holds the unsaved work.
void limit_memory() {
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE));
    setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace

int serve_engine(const std::string& folder) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit_memory();
    if (chdir(folder.c_str()) != 0) return 1;
    const Channel channel(STDIN_FILENO);
    Engine engine(folder);
    while (const std::optional<std::string> request = channel.receive()) {
        if (!channel.send(engine.answer(*request).bytes())) break;
        while (engine.working() && !channel.ready()) engine.work(5ms);
    }
    _exit(0);  // A job may still be running.
}

}  // namespace sluice::server
