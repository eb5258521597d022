//! The headers that come with a C or C++ compiler.

pub const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat \
    charconv chrono cinttypes climits cmath compare complex concepts condition_variable cstdarg cstddef \
    cstdint cstdio cstdlib cstring ctime deque exception format forward_list fstream functional future \
    initializer_list iomanip iostream iterator limits list locale map memory mutex numbers numeric optional \
    queue random ranges ratio regex set span sstream stack stdexcept string string_view thread tuple \
    type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

const SYSTEM_FOLDERS: [&str; 6] = ["bits/", "ext/", "sys/", "tr1/", "tr2/", "experimental/"];
const OTHERS: &str = "ccomplex ciso646 clocale csetjmp csignal cstdalign cstdbool ctgmath cuchar cwchar cwctype \
    fcntl.h immintrin.h intrin.h ios iosfwd istream new ostream pthread.h streambuf unistd.h x86intrin.h";

/// `stdio.h` counts because `cstdio` does.
pub fn is_standard_header(name: &str) -> bool {
    let in_c = name.strip_suffix(".h");
    let mut known = STANDARD_HEADERS.split_whitespace().chain(OTHERS.split_whitespace());
    SYSTEM_FOLDERS.iter().any(|folder| name.starts_with(folder))
        || known.any(|known| known == name || (in_c.is_some() && known.strip_prefix('c') == in_c))
}
