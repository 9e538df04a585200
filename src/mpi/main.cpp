// sluice-mpi. Rank 0 is the ordinary program, with the other ranks' threads to help it.
#include <csignal>
#include <future>
#include <map>
#include <thread>

#include "cli/command.h"
#include "experiment/remote.h"
#include "experiment/workforce.h"
#include "mpi/post.h"

namespace sluice::mpi {
namespace {

/// Other tags number a rank's threads from 1.
constexpr int hire_tag = 0;

/// Rank 0's end of a thread on another rank.
class RankThread final : public RemoteThread {
public:
    RankThread(Post& post, int rank, int tag) : post_(post), rank_(rank), tag_(tag) {}

    std::string call(std::string request) override {
        std::future<std::string> answer = (answer_ = {}).get_future();
        post_.send({rank_, tag_, std::move(request)});
        post_.expect(1);
        return answer.get();
    }

    void take(std::string answer) {
        post_.expect(-1);
        std::exchange(answer_, {}).set_value(std::move(answer));
    }

private:
    Post& post_;
    int rank_;
    int tag_;
    std::promise<std::string> answer_;
};

int lead(const std::vector<unsigned>& cores, int count, char** words) {
    Post post;
    std::map<std::pair<int, int>, RankThread> threads;
    std::jthread carrier([&] {
        post.run([&](Post::Letter letter) { threads.at({letter.rank, letter.tag}).take(std::move(letter.bytes)); });
    });
    const int ranks = static_cast<int>(cores.size());
    const auto enlist = [&](ReplicateOptions& options) {
        for (int rank = 1; rank < ranks; ++rank) {
            const int its_threads = static_cast<int>(options.threads != 0 ? options.threads : cores[rank]);
            post.send({rank, hire_tag, std::to_string(its_threads)});
            for (int tag = 1; tag <= its_threads; ++tag) {
                options.remotes.push_back(&threads.try_emplace({rank, tag}, post, rank, tag).first->second);
            }
        }
        if (options.threads == 0) options.threads = cores.front();
    };
    const int status =
        cli::dispatch({cli::run_command(), cli::sweep_command(), cli::optimize_command()}, count, words, enlist);
    for (int rank = 1; rank < ranks; ++rank) post.send({rank, hire_tag, "0"});
    post.close();
    return status;
}

/// A thread of a helping rank, which answers one request at a time.
class Helper {
public:
    Helper(Post& post, RemoteHost& host, int tag)
        : thread_([&post, &host, tag, this](const std::stop_token& stop) { serve(post, host, tag, stop); }) {}

    void take(std::string request) {
        const std::lock_guard lock(mutex_);
        request_ = std::move(request);
        asked_.notify_one();
    }

private:
    void serve(Post& post, RemoteHost& host, int tag, const std::stop_token& stop) {
        RemoteHost::Session session(host);
        std::unique_lock lock(mutex_);
        while (asked_.wait(lock, stop, [&] { return !request_.empty(); })) {
            post.send({0, tag, session.answer(std::exchange(request_, {}))});
            post.expect(1);
        }
    }

    std::mutex mutex_;
    std::condition_variable_any asked_;
    std::string request_;
    std::jthread thread_;
};

int help() {
    // Rank 0 hears of an interruption too, and ends the job in good order.
    std::signal(SIGINT, SIG_IGN);
    Post post;
    RemoteHost host;
    std::deque<Helper> helpers;
    post.expect(1);
    post.run([&](Post::Letter letter) {
        if (letter.tag != hire_tag) {
            post.expect(-1);
            helpers.at(letter.tag - 1).take(std::move(letter.bytes));
            return;
        }
        // From here on a letter can come only while some thread is idle.
        const int threads = std::stoi(letter.bytes);
        for (int tag = 1; tag <= threads; ++tag) helpers.emplace_back(post, host, tag);
        post.expect(threads - 1);
        if (threads == 0) post.close();
    });
    return cli::status_ok;
}

/// The cores that the rank is bound to, or its share of the machine's if the ranks there are not bound.
unsigned cores_of_this_rank() {
    MPI_Comm machine = nullptr;
    int ranks_here = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks_here);
    MPI_Comm_free(&machine);
    return std::max(1U, std::min(usable_cores(), std::thread::hardware_concurrency() / ranks_here));
}

}  // namespace
}  // namespace sluice::mpi

int main(int count, char** words) {
    int provided = 0;
    int rank = 0;
    int ranks = 0;
    MPI_Init_thread(&count, &words, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const unsigned own = sluice::mpi::cores_of_this_rank();
    std::vector<unsigned> cores(ranks);
    MPI_Gather(&own, 1, MPI_UNSIGNED, cores.data(), 1, MPI_UNSIGNED, 0, MPI_COMM_WORLD);
    const int status = rank == 0 ? sluice::mpi::lead(cores, count, words) : sluice::mpi::help();
    MPI_Finalize();
    return status;
}
