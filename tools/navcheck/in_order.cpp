#include "tools/navcheck/in_order.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace navcheck::tool {
namespace {

using namespace std::chrono_literals;

class WorkerPool {
public:
    WorkerPool(std::span<const Input> inputs, unsigned jobs, const std::function<Outcome(std::size_t)>& produce)
        : produce_(produce), slots_(inputs.size()), most_ahead_(16 * std::size_t{jobs}) {
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            std::error_code error;
            const std::uintmax_t size = std::filesystem::file_size(inputs[index].path, error);
            slots_[index].bytes = error ? 0 : size;
        }
        try {
            while (threads_.size() < std::min<std::size_t>(jobs, inputs.size())) {
                threads_.emplace_back([this] { work(); });
            }
        } catch (const std::system_error&) {
            // The system has no more threads to give. Those that started will do.
            return;
        }
    }
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool() {
        {
            const std::scoped_lock lock{mutex_};
            started_ = slots_.size();
        }
        room_.notify_all();
        std::ranges::for_each(threads_, [](std::thread& thread) { thread.join(); });
    }

    [[nodiscard]] bool has_threads() const { return !threads_.empty(); }

    /// The next outcome in order, or null if it takes a while.
    std::unique_ptr<Outcome> take() {
        std::unique_lock lock{mutex_};
        Slot& slot = slots_[taken_];
        if (!ready_.wait_for(lock, 200ms, [&] { return slot.outcome || slot.error; })) {
            return nullptr;
        }
        if (slot.error) {
            std::rethrow_exception(slot.error);
        }
        ++taken_;
        bytes_held_ -= slot.bytes;
        room_.notify_all();
        return std::move(slot.outcome);
    }

private:
    static constexpr std::uintmax_t most_bytes_held = std::uintmax_t{512} << 20U;

    struct Slot {
        std::uintmax_t bytes = 0;
        std::unique_ptr<Outcome> outcome;
        std::exception_ptr error;
    };

    [[nodiscard]] bool has_room() const {
        return started_ == taken_ ||
               (started_ - taken_ < most_ahead_ && bytes_held_ + slots_[started_].bytes <= most_bytes_held);
    }

    void work() {
        for (std::unique_lock lock{mutex_};;) {
            room_.wait(lock, [&] { return started_ == slots_.size() || has_room(); });
            if (started_ == slots_.size()) {
                return;
            }
            const std::size_t index = started_++;
            bytes_held_ += slots_[index].bytes;
            Slot done{slots_[index].bytes, nullptr, nullptr};
            lock.unlock();
            try {
                done.outcome = std::make_unique<Outcome>(produce_(index));
            } catch (...) {
                done.error = std::current_exception();
            }
            lock.lock();
            slots_[index] = std::move(done);
            if (index == taken_) {
                ready_.notify_one();
            }
        }
    }

    const std::function<Outcome(std::size_t)>& produce_;
    std::vector<Slot> slots_;
    std::size_t most_ahead_;
    std::size_t started_ = 0;
    std::size_t taken_ = 0;
    std::uintmax_t bytes_held_ = 0;
    std::mutex mutex_;
    std::condition_variable room_;
    std::condition_variable ready_;
    std::vector<std::thread> threads_;
};

} // namespace

void for_each_in_order(std::span<const Input> inputs, unsigned jobs, ProgressLine& progress,
                       const std::function<Outcome(std::size_t)>& produce,
                       const std::function<void(const Outcome&)>& consume) {
    WorkerPool pool{inputs, progress.is_wanted() || (jobs > 1 && inputs.size() > 1) ? jobs : 0, produce};
    for (std::size_t index = 0; index < inputs.size();) {
        progress.show(index);
        if (const std::unique_ptr<Outcome> outcome =
                pool.has_threads() ? pool.take() : std::make_unique<Outcome>(produce(index))) {
            progress.clear();
            consume(*outcome);
            ++index;
        }
    }
}

} // namespace navcheck::tool
