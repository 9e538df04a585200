// Messages between ranks.
#pragma once

#include <mpi.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <string>

namespace sluice::mpi {

/// One thread makes every MPI call, and naps between looks: MPI's own waiting would spin on a core that has work to do.
class Post {
public:
    struct Letter {
        int rank;
        int tag;
        std::string bytes;
    };

    /// These three are for any thread.
    void send(Letter letter);
    /// Says how many more letters, or fewer, may arrive. While none may, the post sleeps.
    void expect(int more);
    void close();

    /// Hands over each letter that arrives, until the post is closed and all are sent.
    void run(const std::function<void(Letter)>& deliver);

private:
    struct Sending {
        std::string bytes;
        MPI_Request request;
    };

    void start_sending(Letter& letter);
    bool receive(const std::function<void(Letter)>& deliver);

    std::list<Sending> sending_;
    std::mutex mutex_;  // Guards the rest.
    std::condition_variable changed_;
    std::deque<Letter> outbox_;
    int expected_ = 0;
    bool closed_ = false;
};

}  // namespace sluice::mpi
