// Resources that keep freed blocks for reuse. All of them keep their books on the host, in the C++
// heap, so they can pool memory that the host cannot reach.
#ifndef CUDA2CL_THRUST_MR_POOL_H
#define CUDA2CL_THRUST_MR_POOL_H

#include <thrust/mr/allocator.h>

#include <map>
#include <mutex>

THRUST_NAMESPACE_BEGIN
namespace mr {

// Blocks are taken from upstream one at a time, so the sizes of chunks have no effect.
struct pool_options {
    std::size_t min_blocks_per_chunk, min_bytes_per_chunk, max_blocks_per_chunk,
        max_bytes_per_chunk;
    std::size_t smallest_block_size, largest_block_size, alignment;
    bool cache_oversized;
    std::size_t cached_size_cutoff_factor, cached_alignment_cutoff_factor;
};

namespace pools {

struct no_lock {
    void lock() {}
    void unlock() {}
};

template <class Upstream, class Lock>
class pool : public memory_resource<typename Upstream::pointer> {
  public:
    using pointer = typename Upstream::pointer;

    static pool_options get_default_options() {
        const std::size_t aligned = THRUST_MR_DEFAULT_ALIGNMENT;
        return {16, 1024, 1 << 20, 1 << 30, aligned, 1 << 20, aligned, true, 16, 16};
    }

    pool(Upstream *upstream, pool_options options = get_default_options())
        : upstream_(upstream), options_(options) {}
    pool(pool_options options = get_default_options())
        : pool(get_global_resource<Upstream>(), options) {}
    pool(const pool &) = delete;
    ~pool() override { release(); }

    // Frees every block, also those that are in use.
    void release() {
        std::lock_guard<Lock> guard(lock_);
        for (auto &entry : owned_)
            upstream_->do_deallocate(pointer(entry.first), entry.second.bytes,
                                     entry.second.alignment);
        owned_.clear();
        idle_.clear();
    }

    pointer do_allocate(std::size_t bytes,
                        std::size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
        std::lock_guard<Lock> guard(lock_);
        shape wanted = {rounded(bytes),
                        alignment > options_.alignment ? alignment : options_.alignment};
        std::size_t waste = is_oversized(wanted) ? options_.cached_size_cutoff_factor : 2;
        for (auto it = idle_.lower_bound(wanted.bytes);
             it != idle_.end() && it->first / wanted.bytes < waste; ++it) {
            void *block = it->second;
            if (owned_[block].alignment >= wanted.alignment) {
                idle_.erase(it);
                return pointer(block);
            }
        }
        pointer block = upstream_->do_allocate(wanted.bytes, wanted.alignment);
        owned_[thrust::raw_pointer_cast(block)] = wanted;
        return block;
    }

    void do_deallocate(pointer block, std::size_t,
                       std::size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        std::lock_guard<Lock> guard(lock_);
        void *address = thrust::raw_pointer_cast(block);
        shape found = owned_.at(address);
        if (options_.cache_oversized || !is_oversized(found)) {
            idle_.emplace(found.bytes, address);
            return;
        }
        owned_.erase(address);
        upstream_->do_deallocate(block, found.bytes, found.alignment);
    }

  private:
    struct shape {
        std::size_t bytes, alignment;
    };

    bool is_oversized(shape block) const {
        return block.bytes > options_.largest_block_size || block.alignment > options_.alignment;
    }
    std::size_t rounded(std::size_t bytes) const {
        if (bytes > options_.largest_block_size)
            return bytes;
        std::size_t size = 1;
        while (size < bytes || size < options_.smallest_block_size)
            size *= 2;
        return size;
    }

    Upstream *upstream_;
    pool_options options_;
    std::map<void *, shape> owned_;
    std::multimap<std::size_t, void *> idle_;
    Lock lock_;
};

template <class Upstream, class Bookkeeper, class Lock>
class disjoint_pool : public pool<Upstream, Lock> {
    using base = pool<Upstream, Lock>;

  public:
    disjoint_pool(Upstream *upstream, Bookkeeper *,
                  pool_options options = base::get_default_options())
        : base(upstream, options) {}
    disjoint_pool(pool_options options = base::get_default_options()) : base(options) {}
};

} // namespace pools

template <class Upstream>
using unsynchronized_pool_resource = pools::pool<Upstream, pools::no_lock>;
template <class Upstream> using synchronized_pool_resource = pools::pool<Upstream, std::mutex>;
template <class Upstream, class Bookkeeper>
using disjoint_unsynchronized_pool_resource =
    pools::disjoint_pool<Upstream, Bookkeeper, pools::no_lock>;
template <class Upstream, class Bookkeeper>
using disjoint_synchronized_pool_resource = pools::disjoint_pool<Upstream, Bookkeeper, std::mutex>;

template <class Upstream>
unsynchronized_pool_resource<Upstream> &tls_pool(Upstream *upstream = nullptr) {
    static thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
    return pool;
}

template <class Upstream, class Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> &
tls_disjoint_pool(Upstream *upstream = nullptr, Bookkeeper *bookkeeper = nullptr) {
    static thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(
        upstream, bookkeeper);
    return pool;
}

} // namespace mr
THRUST_NAMESPACE_END

#endif
