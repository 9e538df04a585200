#include "mpi/post.h"

#include <algorithm>
#include <utility>

namespace sluice::mpi {
namespace {

/// MPI counts in an int, so a long letter goes in pieces. One that is not full is the last.
constexpr size_t piece_bytes = size_t{1} << 26U;

}  // namespace

void Post::send(Letter letter) {
    const std::lock_guard lock(mutex_);
    outbox_.push_back(std::move(letter));
    changed_.notify_one();
}

void Post::expect(int more) {
    const std::lock_guard lock(mutex_);
    expected_ += more;
    changed_.notify_one();
}

void Post::close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_one();
}

void Post::start_sending(Letter& letter) {
    for (size_t sent = 0; sent <= letter.bytes.size(); sent += piece_bytes) {
        Sending& piece = sending_.emplace_back(Sending{letter.bytes.substr(sent, piece_bytes), MPI_REQUEST_NULL});
        MPI_Isend(piece.bytes.data(), static_cast<int>(piece.bytes.size()), MPI_BYTE, letter.rank, letter.tag,
                  MPI_COMM_WORLD, &piece.request);
    }
}

bool Post::receive(const std::function<void(Letter)>& deliver) {
    int waiting = 0;
    MPI_Status status{};
    // Open MPI's first look only fetches what has come.
    for (int look = 0; look < 2 && waiting == 0; ++look)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
    if (waiting == 0) return false;
    Letter letter{status.MPI_SOURCE, status.MPI_TAG, {}};
    for (int size = piece_bytes; size == piece_bytes;) {
        MPI_Probe(letter.rank, letter.tag, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_BYTE, &size);
        letter.bytes.resize(letter.bytes.size() + size);
        MPI_Recv(letter.bytes.data() + letter.bytes.size() - size, size, MPI_BYTE, letter.rank, letter.tag,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    deliver(std::move(letter));
    return true;
}

void Post::run(const std::function<void(Letter)>& deliver) {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    for (Clock::time_point last_active = Clock::now();;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || expected_ > 0 || !outbox_.empty() || !sending_.empty(); });
        std::deque<Letter> letters = std::exchange(outbox_, {});
        if (closed_ && letters.empty() && sending_.empty()) return;
        lock.unlock();

        for (Letter& letter : letters) start_sending(letter);
        sending_.remove_if([](Sending& piece) {
            int done = 0;
            MPI_Test(&piece.request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        });
        if (receive(deliver) || !letters.empty()) {
            last_active = Clock::now();
            continue;
        }
        // A nap in proportion to the wait so far delays a letter by a small share of the time that it took to come.
        const Clock::duration nap = std::clamp<Clock::duration>((Clock::now() - last_active) / 32, 50us, 5ms);
        lock.lock();
        changed_.wait_for(lock, nap, [&] { return !outbox_.empty(); });
    }
}

}  // namespace sluice::mpi
