#include "experiment/remote.h"

#include <sluice/table.h>

#include "experiment/batch_wire.h"
#include "experiment/worker.h"

namespace sluice {

/// What stays the same for all the batches of one job.
struct RemoteOrder {
    LoadOptions load;
    ReplicateOptions run;
    std::vector<std::string> tables;
    bool records = false;
    bool trace = false;

    void carry(Wire& wire) {
        wire(load.parameters, load.plugin_folders, load.until, load.warmup, tables, records, trace);
        wire(run.seed, run.first_replication, run.only, run.sampled, run.charts);
    }
};

namespace {

struct RemoteFile {
    std::string name;
    std::string path;
    std::string text;
    std::string known_column;
};

struct RemoteRequest {
    std::string order;
    uint64_t begin = 0;
    uint64_t end = 0;
    /// The model and then its data. They are sent only after an empty answer, which says that some are lacking.
    std::vector<RemoteFile> files;

    void carry(Wire& wire) {
        wire(order, begin, end);
        wire.list(files, [&](RemoteFile& file) { wire(file.name, file.path, file.text, file.known_column); });
    }
};

std::vector<RemoteFile> files_to_send(const Model& model) {
    std::vector<RemoteFile> files{{"", model.document().path(), std::string(model.document().text())}};
    for (const auto& [name, table] : model.tables()) {
        files.push_back({name, table->path(), std::string(table->source()), std::string(table->known_column())});
    }
    return files;
}

template <class Item>
void move_to_end(std::vector<Item>& items, std::vector<Item>& more) {
    items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace

class RemoteJob::Proxy final : public BatchFiller {
public:
    Proxy(const RemoteJob& job, const ReplicateOptions& options, RemoteThread& thread, BatchTaker& taker)
        : job_(job), keep_(options.keep), thread_(thread), taker_(taker) {}

private:
    bool run_all(Batch& batch) override {
        for (uint64_t next = batch.begin; next < batch.end;) {
            if (!taker_.needs(next)) return false;
            RemoteRequest request{job_.order_, next, batch.end};
            std::string answer = ask(request);
            if (answer.empty()) {
                request.files = files_to_send(job_.model_);
                answer = ask(request);
            }
            Wire wire(answer);
            Batch part = read_batch(wire, names_, *job_.roster_);
            next += part.end_times.size();
            show_progress(part.end_times.size(), 0);
            take(batch, part);
            if (part.error) std::rethrow_exception(part.error);
            if (next < batch.end) taker_.drain(batch);
        }
        return true;
    }

    std::string ask(RemoteRequest& request) {
        Wire wire;
        request.carry(wire);
        return thread_.call(std::move(wire.written()));
    }

    /// A function cannot be sent, so `keep` is applied here.
    void take(Batch& batch, Batch& part) const {
        auto value = part.values.begin();
        for (Batch::Group group : part.groups) {
            const size_t before = batch.values.size();
            for (const auto end = value + group.values; value != end; ++value) {
                const bool kept = keep_ == nullptr || group.type == nullptr || keep_(*group.type, value->name->text);
                if (kept) batch.values.push_back(*value);
            }
            group.values = batch.values.size() - before;
            batch.groups.push_back(group);
        }
        move_to_end(batch.end_times, part.end_times);
        move_to_end(batch.samples, part.samples);
        move_to_end(batch.records, part.records);
        move_to_end(batch.trace, part.trace);
        move_to_end(batch.points, part.points);
        move_to_end(batch.histograms, part.histograms);
        batch.bins += part.bins;
    }

    const RemoteJob& job_;
    decltype(ReplicateOptions::keep) keep_;
    RemoteThread& thread_;
    BatchTaker& taker_;
    NameBook names_;
};

RemoteJob::RemoteJob(const Model& model, const ReplicateOptions& options)
    : model_(model), options_(options), roster_(model.make_run()) {
    RemoteOrder order{
        model.options(), options, {}, static_cast<bool>(options.on_records), static_cast<bool>(options.on_trace)};
    for (const auto& [name, table] : model.tables()) order.tables.push_back(name);
    Wire wire;
    order.carry(wire);
    order_ = std::move(wire.written());
}

std::unique_ptr<BatchFiller> RemoteJob::filler(RemoteThread& thread, BatchTaker& taker) const {
    return std::make_unique<Proxy>(*this, options_, thread, taker);
}

struct RemoteHost::Session::Job final : BatchTaker {
    /// An answer that has grown large goes back with the replications finished so far.
    [[nodiscard]] bool needs(uint64_t index) const override {
        if (index != started && batch.bytes() >= Batch::most_waiting_bytes) return false;
        started = index;
        return true;
    }
    void drain(Batch& /*batch*/) override {}

    std::string bytes;
    RemoteOrder order;
    std::shared_ptr<const Model> model;
    std::optional<Worker> worker;
    Batch batch;
    mutable uint64_t started = 0;
};

RemoteHost::RemoteHost() : tables_(std::make_shared<TableCache>()) {}
RemoteHost::Session::Session(RemoteHost& host) : host_(host) {}
RemoteHost::Session::~Session() = default;

std::string RemoteHost::Session::answer(std::string_view request_bytes) {
    Wire out;
    try {
        Wire in(request_bytes);
        RemoteRequest request;
        request.carry(in);
        if (!job_ || job_->bytes != request.order) {
            job_.reset();
            auto job = std::make_unique<Job>();
            job->bytes = request.order;
            Wire order(job->bytes);
            job->order.carry(order);
            {
                const std::lock_guard lock(host_.mutex_);
                for (RemoteFile& file : request.files) {
                    if (&file == &request.files.front()) {
                        if (!host_.document_) host_.document_ = Document::parse(std::move(file.text), file.path);
                    } else if (host_.table_names_.insert(file.name).second) {
                        host_.tables_->supply(file.name,
                                              Table::parse(std::move(file.text), file.path, file.known_column));
                    }
                }
                const auto held = [&](const std::string& name) { return host_.table_names_.contains(name); };
                if (!host_.document_ || !std::ranges::all_of(job->order.tables, held)) return {};
            }
            job->order.load.tables = host_.tables_;
            job->model = Model::load(host_.document_, job->order.load);
            // The Worker only asks whether these are set. The rows go back in the batch.
            if (job->order.records) job->order.run.on_records = [](std::span<const RecordRow> /*rows*/) {};
            if (job->order.trace) job->order.run.on_trace = [](std::span<const TraceRow> /*rows*/) {};
            job->worker.emplace(*job->model, job->order.run, *job);
            job_ = std::move(job);
        }
        job_->batch = {request.begin, request.end};
        job_->started = request.begin;
        job_->worker->fill(job_->batch);
        write_batch(out, job_->batch);
    } catch (...) {
        Batch failed{.last = true, .error = std::current_exception()};
        out = {};
        write_batch(out, failed);
    }
    return std::move(out.written());
}

}  // namespace sluice
