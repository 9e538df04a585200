#include "experiment/journal.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sluice/random.h>
#include <sluice/table.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>
#include <system_error>

#include "base/files.h"
#include "experiment/wire.h"

namespace sluice {
namespace {

constexpr std::string_view journal_heading = "Sluice sweep journal\n";

void carry_outcome(Wire& wire, Outcome& outcome) {
    wire(outcome.seed, outcome.first_replication, outcome.warmup, outcome.batches, outcome.warnings,
         outcome.replications, outcome.end_time, outcome.names, outcome.samples);
    wire.list(outcome.owners, [&](Outcome::Owner& owner) { wire(owner.name, owner.bounded, owner.figures); });
}

/// Changes when this library or one of the model's plug-ins is built again.
uint64_t hash_of_code(const Model& model) {
    std::set<void*> functions{reinterpret_cast<void*>(&carry_outcome)};
    const std::unique_ptr<Run> run = model.make_run();
    for (const Run::Identity& each : run->elements()) functions.insert(reinterpret_cast<void*>(each.type->create));
    uint64_t hash = 0;
    for (void* function : functions) {
        Dl_info library{};
        struct stat file{};
        if (dladdr(function, &library) == 0 || stat(library.dli_fname, &file) != 0) continue;
        hash += stream_key(stream_key(file.st_size, file.st_mtim.tv_sec), file.st_mtim.tv_nsec);
    }
    return hash;
}

uint64_t hash_of_table(const Table& table) {
    uint64_t hash = stream_key(0, table.source());
    for (size_t column = 0; table.source().empty() && column < table.names().size(); ++column) {
        hash = stream_key(hash, table.names()[column]);
        for (size_t row = 0; row < table.rows(); ++row) hash = stream_key(hash, table.text(column, row));
    }
    return hash;
}

}  // namespace

Journal::Journal(std::string path, const Model& model, const ReplicateOptions& options) : path_(std::move(path)) {
    if (path_.empty()) return;
    ReplicateOptions asked = options;
    Wire wire;
    wire(asked.seed, asked.replications, asked.first_replication, asked.only, asked.sampled, asked.batches,
         asked.replication_limit);
    wire.list(asked.precision, [&](Precision& one) { wire(one.result, one.half_width, one.relative); });
    common_key_ = stream_key(stream_key(hash_of_code(model), wire.written()), model.document().text());

    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (descriptor_ < 0) {
        throw ModelError(fmt::format("cannot write '{}': {}", path_, std::generic_category().message(errno)),
                         "name a journal in a folder that exists and that you may write to");
    }
    try {
        if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            read_entries();
            return;
        }
    } catch (...) {
        close(descriptor_);
        throw;
    }
    close(std::exchange(descriptor_, -1));
}

Journal::~Journal() {
    if (descriptor_ >= 0) close(descriptor_);
}

void Journal::read_entries() {
    struct stat file{};
    const bool ordinary = fstat(descriptor_, &file) == 0 && S_ISREG(file.st_mode);
    if (ordinary) bytes_ = read_file(path_, file.st_size);
    if (!ordinary || (!bytes_.empty() && !bytes_.starts_with(journal_heading))) {
        throw ModelError(fmt::format("'{}' is not a sweep's journal", path_), "name a file that does not exist yet");
    }
    if (bytes_.empty()) {
        std::ignore = write(descriptor_, journal_heading.data(), journal_heading.size());
        return;
    }
    std::string_view rest = std::string_view(bytes_).substr(journal_heading.size());
    std::array<uint64_t, 3> head{};
    while (rest.size() >= sizeof head) {
        Wire{rest}(head);
        const auto [key, size, check] = head;
        const std::string_view entry = rest.substr(sizeof head, size);
        if (entry.size() != size || stream_key(key, entry) != check) break;
        entries_[key] = entry;
        rest.remove_prefix(sizeof head + size);
    }
    // What follows was being written when the sweep was killed.
    std::ignore = ftruncate(descriptor_, static_cast<off_t>(bytes_.size() - rest.size()));
}

uint64_t Journal::key_of(const Model& variant) {
    if (descriptor_ < 0) return 0;
    LoadOptions options = variant.options();
    Wire wire;
    wire(options.parameters, options.until, options.warmup);
    uint64_t key = stream_key(common_key_, wire.written());
    const std::lock_guard lock(mutex_);
    for (const auto& [name, table] : variant.tables()) {
        const auto [entry, added] = table_hashes_.try_emplace(table);
        if (added) entry->second = hash_of_table(*table);
        key = stream_key(key, entry->second);
    }
    return key;
}

std::optional<Outcome> Journal::find(uint64_t key) const {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return std::nullopt;
    Outcome outcome;
    Wire wire(found->second);
    carry_outcome(wire, outcome);
    return outcome;
}

void Journal::add(uint64_t key, Outcome& outcome) {
    if (descriptor_ < 0) return;
    Wire body;
    carry_outcome(body, outcome);
    std::array<uint64_t, 3> head{key, body.written().size(), stream_key(key, body.written())};
    Wire entry;
    entry(head);
    entry.written() += body.written();
    // A full disk costs only the ability to resume, which is no reason to lose the sweep.
    const std::lock_guard lock(mutex_);
    std::ignore = write(descriptor_, entry.written().data(), entry.written().size());
}

void Journal::remove() {
    if (descriptor_ >= 0) unlink(path_.c_str());
}

}  // namespace sluice
