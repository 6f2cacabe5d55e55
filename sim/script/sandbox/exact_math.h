#pragma once

// The C library's versions of these differ in their last bit between systems. These use only the
// operations that IEEE 754 defines exactly, so they have one result everywhere. They are good to
// about 13 digits.
namespace phalanx::sim::script::exact {

double sin(double radians);
double cos(double radians);
double atan2(double y, double x);
double asin(double sine);
double acos(double cosine);
double exp(double exponent);
double log(double number);
// A whole number if `number` is that power of `base`.
double log(double number, double base);
// Exact for whole exponents, wherever a double can hold the result.
double pow(double base, double exponent);

}  // namespace phalanx::sim::script::exact
