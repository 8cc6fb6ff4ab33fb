// Stands in for GCC's <bits/stdc++.h>, where the library has none, as on macOS.

#pragma once

#include <algorithm>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <exception>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201103L
#include <array>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <cinttypes>
#include <cstdint>
#include <forward_list>
#include <mutex>
#include <random>
#include <regex>
#include <thread>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#endif
#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif
#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif
#if __cplusplus >= 202302L && __has_include(<expected>)
#include <expected>
#endif
#if __cplusplus >= 202302L && __has_include(<print>)
#include <print>
#endif

// Contestants also use these two of GCC's. libc++ has a __gcd that refuses signed numbers.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl58-cpp,bugprone-std-namespace-modification)
#define __gcd __gcd_of_gcc
namespace std {

template <class Number>
Number __gcd(Number a, Number b) {
    return b == 0 ? a : __gcd(b, static_cast<Number>(a % b));
}

template <class Number>
#if __cplusplus >= 201103L
constexpr
#endif
Number __lg(Number number) {
    return 63 - __builtin_clzll(number);
}

}  // namespace std
// NOLINTEND(bugprone-reserved-identifier,cert-dcl58-cpp,bugprone-std-namespace-modification)
