// Reads a case's arguments from stdin, and keeps the real stdout for the result alone.
// It comes before the solution, whose macros therefore cannot reach it.
#pragma once
#include <new>

#include "judge_json.hpp"

namespace judge_driver {

// Bound by symbol, since <unistd.h> would take names such as `link` and `dup` from the solution.
#define JUDGE_QUOTE(text) #text
#define JUDGE_SYMBOL(prefix, name) __asm__(JUDGE_QUOTE(prefix) name)
#ifdef _WIN32
int duplicate(int) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "_dup");
int duplicate_onto(int, int) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "_dup2");
#else
int control(int, int, ...) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "fcntl");
int duplicate_onto(int, int) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "dup2");
inline int duplicate(int descriptor) { return control(descriptor, /* F_DUPFD */ 0, 3); }
#endif

struct Case {
    std::string function, input, json;
    bool is_class = false;
    std::size_t taken = 0;
    std::vector<std::pair<const char*, const char*>> lines;
    std::FILE* real_stdout = fdopen(duplicate(1), "wb");

    Case() {
        if (!real_stdout || duplicate_onto(2, 1) < 0) fault("stdout cannot be redirected");
        // By lines, so that what was printed before a crash is seen.
        std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
        char block[1 << 16];
        while (auto size = std::fread(block, 1, sizeof block, stdin)) input.append(block, size);
        input += '\n';
        next_case();
    }

    // A line `---` starts another case. Only the last one's result is kept.
    bool next_case() {
        if (taken == input.size()) return false;
        lines.clear();
        json.clear();
        while (taken < input.size()) {
            std::size_t start = taken, end = input.find('\n', start);
            taken = end + 1;
            if (input.compare(start, end - start, "---") == 0) break;
            if (input.find_first_not_of(" \t\r", start) < end) lines.emplace_back(&input[start], &input[end]);
        }
        return true;
    }

    template <class T>
    T argument(std::size_t index) {
        std::string place = "argument " + std::to_string(index + 1) + " of " + function;
        return Reader{place, lines[index].first, lines[index].second}.whole<T>();
    }

    template <class T>
    void answer(const T& result) {
        write_json(result, json);
    }

    void check_count(std::size_t count) {
        if (lines.size() != count)
            fault(function + " takes " + std::to_string(count) + (count == 1 ? " argument" : " arguments") +
                  ", but the input has " + std::to_string(lines.size()) + " (one JSON value a line)");
    }

    void finish() {
        json += '\n';
        std::fwrite(json.data(), 1, json.size(), real_stdout);
        if (std::fflush(real_stdout) != 0) fault("the result cannot be written");
    }
};

// Made before the solution's own globals, which may print.
static Case the_case;

template <class T>
using Plain = std::remove_cvref_t<T>;

// Reads the arguments from the first to the last, then hands them all to `finish`.
template <class... Unread, class Finish, class... Read>
void with_arguments(Finish finish, Read&... arguments) {
    if constexpr (sizeof...(Unread) == 0) {
        finish(arguments...);
    } else {
        [&]<class Next, class... Rest>(Next*, Rest*...) {
            Next next = the_case.argument<Next>(sizeof...(Read));
            with_arguments<Rest...>(finish, arguments..., next);
        }(static_cast<Unread*>(nullptr)...);
    }
}

template <class First = int, class...>
constexpr bool changes_first = std::is_same_v<First, Plain<First>&> || Node<First>;

template <class Result, class... Parameters, class Function>
void call_with_case(Function function) {
    const std::string& name = the_case.function;
    const char* advice = "; use numbers, bool, char, string, and vectors of them";
    the_case.check_count(sizeof...(Parameters));
    if constexpr (!(is_supported<Plain<Parameters>>() && ...)) {
        int number = 1;
        (void)((is_supported<Plain<Parameters>>() && ++number) && ...);
        fault("cannot pass argument " + std::to_string(number) + " of " + name + advice);
    } else if constexpr (std::is_void_v<Result>) {
        if (!the_case.is_class && !changes_first<Parameters...>) fault("cannot return the result of " + name + advice);
        with_arguments<Plain<Parameters>...>([&](auto&... arguments) {
            function(static_cast<Parameters&&>(arguments)...);
            if (the_case.is_class) the_case.json += "null";
            else if constexpr (changes_first<Parameters...>)
                [](auto& first, auto&...) { the_case.answer(first); }(arguments...);
        });
    } else if constexpr (is_supported<Plain<Result>>()) {
        with_arguments<Plain<Parameters>...>([&](auto&... arguments) {
            the_case.answer(function(static_cast<Parameters&&>(arguments)...));
        });
    } else {
        fault("cannot return the result of " + name + advice);
    }
}

template <class Owner, class R, class... P>
void call(R (*function)(P...)) {
    call_with_case<R, P...>(function);
}

template <class Owner>
Owner* object = nullptr;

// In static storage, as solutions keep large arrays in members and count on their zeros.
template <class Owner, class... P>
void make(P&&... arguments) {
    alignas(Owner) static char storage[sizeof(Owner)];
    // Volatile, since a compiler may drop what is stored before a constructor runs.
    if (object<Owner>) for (volatile char& byte : storage) byte = 0;
    object<Owner> = new (storage) Owner(static_cast<P&&>(arguments)...);
}

template <class Owner, class R, class... P, class Method>
void call_method(Method method) {
    if constexpr (std::is_default_constructible_v<Owner>) {
        if (!the_case.is_class) make<Owner>();
    }
    if (!object<Owner>) fault("class Solution needs a constructor without parameters");
    call_with_case<R, P...>([&](P&&... arguments) -> R { return (object<Owner>->*method)(static_cast<P&&>(arguments)...); });
}

template <class Owner, class R, class C, class... P>
void call(R (C::*method)(P...)) {
    call_method<Owner, R, P...>(method);
}

template <class Owner, class R, class C, class... P>
void call(R (C::*method)(P...) const) {
    call_method<Owner, R, P...>(method);
}

// Picks the overload with `count` parameters. The general form takes a name that is not overloaded.
template <class O, int count>
struct Pick {
    using Owner = O;
    template <class Function>
    Function operator()(Function function) { return function; }
};

#define JUDGE_LIST(...) __VA_ARGS__
#define JUDGE_PICK(count, declared, types)                                \
    template <class O>                                                    \
    struct Pick<O, count> {                                               \
        using Owner = O;                                                  \
        template <class R, JUDGE_LIST declared>                           \
        auto operator()(R(*function) types) { return function; }          \
        template <class R, class C, JUDGE_LIST declared>                  \
        auto operator()(R(C::*method) types) { return method; }           \
        template <class R, class C, JUDGE_LIST declared>                  \
        auto operator()(R(C::*method) types const) { return method; }     \
    };
JUDGE_PICK(1, (class T), (T))
JUDGE_PICK(2, (class T, class U), (T, U))
JUDGE_PICK(3, (class T, class U, class V), (T, U, V))
JUDGE_PICK(4, (class T, class U, class V, class W), (T, U, V, W))
JUDGE_PICK(5, (class T, class U, class V, class W, class X), (T, U, V, W, X))
JUDGE_PICK(6, (class T, class U, class V, class W, class X, class Y), (T, U, V, W, X, Y))

// `address` applies a Pick to the function's name.
template <class Owner, int count = 0, class Address>
void run(const char* name, Address address) {
    the_case.function = name;
    if constexpr (std::is_invocable_v<Address, Pick<Owner, count>>) {
        if (count == 0 || the_case.lines.size() == count) return call<Owner>(address(Pick<Owner, count>()));
    }
    if constexpr (count < 6 && !std::is_invocable_v<Address, Pick<Owner, 0>>) {
        run<Owner, count + 1>(name, address);
    } else {
        fault("the input has " + std::to_string(the_case.lines.size()) + " arguments (one JSON value a line); " +
              "exactly one public " + the_case.function + " must take that many, and it must not be a template");
    }
}

// `call` makes the call of that name, and says whether the class has it.
template <class Owner, class... P>
void run_class(const std::string& name, void (*)(P...), bool (*call)(const std::string&)) {
    the_case.function = name;
    the_case.is_class = true;
    auto items = [&](auto span) { return Reader{"the arguments of " + name, span.first, span.second}.items(); };
    bool has_both = the_case.lines.size() == 2;
    auto names = has_both ? the_case.argument<std::vector<std::string>>(0) : std::vector<std::string>();
    auto lists = has_both ? items(the_case.lines[1]) : the_case.lines;
    if (names.empty() || names[0] != name || names.size() != lists.size())
        fault(name + " is a class, so the input is two arrays: the calls, from " + name + " on, and their arguments");
    the_case.lines = items(lists[0]);
    the_case.check_count(sizeof...(P));
    // The object may keep references to these arguments, so the calls are made while they last.
    with_arguments<Plain<P>...>([&](auto&... arguments) {
        make<Owner>(static_cast<P&&>(arguments)...);
        the_case.json += "[null";
        for (std::size_t index = 1; index < names.size(); ++index) {
            the_case.json += ',';
            the_case.lines = items(lists[index]);
            if (!call(names[index])) fault("class " + name + " has no method `" + names[index] + "`");
        }
        the_case.json += ']';
    });
}

}  // namespace judge_driver
