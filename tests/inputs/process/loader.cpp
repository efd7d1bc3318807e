// Loads builds of plugin.cu as Python or a plugin host does. It knows nothing of CUDA itself.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <malloc.h>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

struct Plugin {
    void *handle;
    explicit Plugin(const std::string &path) : handle(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) { CHECK(handle); }
    ~Plugin() { dlclose(handle); }
    template <class Result, class... Arguments> Result call(const char *name, Arguments... arguments) {
        return ((Result(*)(Arguments...))dlsym(handle, name))(arguments...);
    }
};

static bool is_loaded(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    return handle && dlclose(handle) == 0;
}

static void share() {
    Plugin("./libone.so"); // unused
    CHECK(!is_loaded("./libone.so"));
    int *sum;
    void *stream;
    {
        Plugin one("./libone.so");
        sum = one.call<int *>("make_sum");
        stream = one.call<void *>("make_stream");
        one.call<void>("add_to", sum, stream); // still in flight when its library goes
    }
    CHECK(!is_loaded("./libone.so"));
    Plugin two("./libtwo.so");
    two.call<void>("add_to", sum, stream);
    CHECK(two.call<int>("read_sum", sum) == 3);
    std::atomic<int> noted(0);
    {
        Plugin one("./libone.so");
        two.call<void>("begin_capture", stream);
        one.call<void>("add_to", sum, stream);
        two.call<void>("add_to", sum, stream);
        two.call<void>("run_capture_twice", stream);
        one.call<void>("note_later", &noted, stream);
    }
    CHECK(two.call<int>("read_sum", sum) == 9);
    CHECK(noted == 1);
    CHECK(!is_loaded("./libone.so"));
}

// The file changes between loads, each on a thread that ends.
static void reload(int rounds) {
    size_t early = 0;
    for (int round = 0; round < rounds; round++) {
        unlink("libcurrent.so");
        CHECK(link(round % 2 ? "libtwo.so" : "libone.so", "libcurrent.so") == 0);
        std::thread([&] {
            Plugin plugin("./libcurrent.so");
            const char *run = round % 2 ? "run_two" : "run_one";
            CHECK(plugin.call<int>(run, 0) == 1);
            CHECK(plugin.call<int>(run, 1) == 2);
        }).join();
        CHECK(!is_loaded("./libcurrent.so"));
        if (round == 9)
            early = mallinfo2().uordblks;
    }
    printf("growth in bytes for each load: %ld\n", (long)(mallinfo2().uordblks - early) / (rounds - 10));
}

static void race(int rounds) {
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; i++) {
        std::string path = "./libthread" + std::to_string(i) + ".so";
        threads.emplace_back([=] {
            for (int round = 0; round < rounds; round++)
                CHECK(Plugin(path).call<int>(i % 2 ? "run_two" : "run_one", round % 2) > 0);
        });
    }
    for (std::thread &thread : threads)
        thread.join();
}

int main(int, char **argv) {
    std::string mode = argv[1];
    if (mode == "share") {
        share();
    } else if (mode == "reload") {
        reload(atoi(argv[2]));
    } else if (mode == "race") {
        race(atoi(argv[2]));
    } else {
        Plugin &one = *new Plugin("./libone.so"); // it stays, with a launch in flight at exit
        one.call<void>("add_to", one.call<int *>("make_sum"), nullptr);
    }
    puts("done");
}
