// JSON to and from the types in a solution's signature.
#pragma once
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace judge_driver {

[[noreturn]] inline void fault(const std::string& message, int exit_code = 86) {
    std::fflush(stdout);
    std::fprintf(stderr, "\njudge driver: %s\n", message.c_str());
    std::fflush(stderr);
    std::_Exit(exit_code);
}

// Containers are known by their members, which spares including a header for each.
template <class T>
concept Sequence = requires(T items) { items.push_back(*items.begin()); } && !requires { T::npos; };
template <class T>
concept FixedArray = requires(T items) { items.fill(items[0]); };
template <class T>
concept Pair = std::is_same_v<T, std::pair<typename T::first_type, typename T::second_type>>;
template <class T>
concept Text = requires(T text) { T::npos; std::string(text); };

template <class T>
concept Tree = std::is_pointer_v<T> && requires(T node) { +node->val; node->left = node->right; };
template <class T>
concept Node = Tree<T> || (std::is_pointer_v<T> && requires(T node) { +node->val; node->next = node; });

// In judge_nodes.hpp, which only a solution with lists or trees includes.
struct Reader;
template <Node T>
T read_nodes(Reader& reader);
template <Node T>
void write_nodes(T root, std::string& json);

template <class T>
constexpr bool is_supported() {
    if constexpr (Node<T>) return true;
    else if constexpr (Sequence<T> || FixedArray<T>) return is_supported<typename T::value_type>();
    else if constexpr (Pair<T>)
        return is_supported<typename T::first_type>() && is_supported<typename T::second_type>();
    else return std::is_arithmetic_v<T> || Text<T>;
}

struct Reader {
    std::string place;
    const char* line;
    const char* end;
    const char* at = line;

    void skip_spaces() {
        while (*at == ' ' || *at == '\t' || *at == '\r') ++at;
    }

    static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

    [[noreturn]] void expected(const std::string& what) {
        int column = 1;
        for (const char* byte = line; byte < at; ++byte) column += !continues_character(*byte);
        const char* stop = end - at > 24 ? at + 24 : end;
        while (continues_character(*stop)) ++stop;
        fault(place + ": expected " + what + " at column " + std::to_string(column) + ", found " +
              (at == end ? "the end of the line" : std::string(at, stop)));
    }

    bool skip(const char* word) {
        skip_spaces();
        const char* next = at;
        for (; *word; ++word, ++next)
            if (*next != *word) return false;
        at = next;
        return true;
    }

    void require(const char* mark, const char* what) {
        if (!skip(mark)) expected(what);
    }

    static bool skip_digits(const char*& next) {
        const char* first = next;
        while (*next >= '0' && *next <= '9') ++next;
        return next != first;
    }

    // Where the number in JSON's grammar ends, or null if there is none.
    const char* number_end() const {
        const char* next = at + (*at == '-');
        const char* first = next;
        if (!skip_digits(next) || (*first == '0' && next > first + 1)) return nullptr;
        if (*next == '.' && !skip_digits(++next)) return nullptr;
        if (*next == 'e' || *next == 'E') {
            next += 1 + (next[1] == '+' || next[1] == '-');
            if (!skip_digits(next)) return nullptr;
        }
        return next;
    }

    template <class T>
    T number() {
        skip_spaces();
        const char* stop = number_end();
        T value{};
        if constexpr (std::is_integral_v<T>) {
            auto parsed = std::from_chars(at, stop ? stop : at, value);
            if (parsed.ec != std::errc() || parsed.ptr != stop)
                expected(std::string("an integer that fits ") + (std::is_signed_v<T> ? "" : "unsigned ") +
                         std::to_string(8 * sizeof(T)) + " bits");
        } else {
            value = parse_real<T>(at);
            constexpr T most = std::numeric_limits<T>::max();
            if (!stop || value > most || value < -most) expected("a number that fits the type");
        }
        at = stop;
        return value;
    }

    template <class T>
    static T parse_real(const char* text) {
        if constexpr (std::is_same_v<T, float>) return std::strtof(text, nullptr);
        else if constexpr (std::is_same_v<T, double>) return std::strtod(text, nullptr);
        else return std::strtold(text, nullptr);
    }

    unsigned code_unit() {
        unsigned unit = 0;
        if (end - at < 6 || at[0] != '\\' || at[1] != 'u' ||
            std::from_chars(at + 2, at + 6, unit, 16).ptr != at + 6)
            expected("a JSON escape or a closing quote");
        at += 6;
        return unit;
    }

    void escape(std::string& text) {
        for (int index = 0; index < 8 && *at == '\\'; ++index) {
            if (at[1] != "\"\\/bfnrt"[index]) continue;
            text += "\"\\/\b\f\n\r\t"[index];
            at += 2;
            return;
        }
        unsigned code = code_unit();
        if (code >= 0xD800 && code < 0xE000) {
            unsigned low = code < 0xDC00 ? code_unit() : 0;
            if (low < 0xDC00 || low >= 0xE000) expected("a whole surrogate pair");
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += char("\x00\xC0\xE0\xF0"[more] | code >> 6 * more);
        while (more--) text += char(0x80 | (code >> 6 * more & 0x3F));
    }

    std::string string() {
        require("\"", "a string");
        std::string text;
        while (*at != '"') {
            if (*at == '\\' || static_cast<unsigned char>(*at) < ' ') escape(text);
            else text += *at++;
        }
        ++at;
        return text;
    }

    template <class T>
    T read() {
        if constexpr (std::is_same_v<T, bool>) {
            return skip("true") || (require("false", "true or false"), false);
        } else if constexpr (std::is_same_v<T, char>) {
            const char* start = at;
            std::string text = string();
            if (text.size() != 1) at = start, expected("a string of one ASCII character");
            return text[0];
        } else if constexpr (std::is_arithmetic_v<T>) {
            return number<T>();
        } else if constexpr (Node<T>) {
            return read_nodes<T>(*this);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return string();
        } else if constexpr (Text<T>) {
            // A view needs its text to last; the list keeps leak checkers quiet.
            static auto& kept = *new std::vector<std::string*>;
            return T(*kept.emplace_back(new std::string(string())));
        } else {
            require("[", "an array");
            T items{};
            if constexpr (Pair<T>) {
                items.first = read<typename T::first_type>();
                require(",", "a comma");
                items.second = read<typename T::second_type>();
                require("]", "]");
            } else if constexpr (FixedArray<T>) {
                for (auto& item : items) {
                    if (&item != items.data()) require(",", "a comma");
                    item = read<typename T::value_type>();
                }
                require("]", "]");
            } else {
                while (!skip("]")) {
                    if (!items.empty()) require(",", "a comma or ]");
                    items.push_back(read<typename T::value_type>());
                }
            }
            return items;
        }
    }

    // The text of each item of an array, to be read once its type is known.
    std::vector<std::pair<const char*, const char*>> items() {
        std::vector<std::pair<const char*, const char*>> spans;
        for (require("[", "an array"); !skip("]");) {
            if (!spans.empty()) require(",", "a comma or ]");
            const char* start = at;
            for (int depth = 0; depth > 0 || (*at != ',' && *at != ']');) {
                if (at >= end) expected("]");
                depth += (*at == '[') - (*at == ']');
                if (*at == '"') string();
                else ++at;
            }
            spans.emplace_back(start, at);
        }
        return spans;
    }

    template <class T>
    T whole() {
        T value = read<T>();
        skip_spaces();
        if (at != end) expected("the end of the line");
        return value;
    }
};

inline void write_string(const std::string& text, std::string& json) {
    json += '"';
    for (unsigned char byte : text) {
        if (byte < ' ') {
            json += byte < 16 ? "\\u000" : "\\u001";
            json += "0123456789abcdef"[byte % 16];
        } else {
            if (byte == '"' || byte == '\\') json += '\\';
            json += char(byte);
        }
    }
    json += '"';
}

template <class T>
void write_json(const T& value, std::string& json) {
    if constexpr (std::is_same_v<T, bool>) {
        json += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        write_string(std::string(1, value), json);
    } else if constexpr (std::is_arithmetic_v<T>) {
        char digits[64];
        json.append(digits, std::to_chars(digits, digits + sizeof digits, value).ptr - digits);
    } else if constexpr (Node<T>) {
        write_nodes(value, json);
    } else if constexpr (Text<T>) {
        write_string(std::string(value), json);
    } else if constexpr (Pair<T>) {
        write_json(value.first, json += '[');
        write_json(value.second, json += ',');
        json += ']';
    } else {
        json += '[';
        for (auto item = value.begin(); item != value.end(); ++item) {
            if (item != value.begin()) json += ',';
            write_json<typename T::value_type>(*item, json);
        }
        json += ']';
    }
}

}  // namespace judge_driver
