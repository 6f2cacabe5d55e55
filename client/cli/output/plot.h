#pragma once

#include <string>
#include <vector>

// The frame, the axes and the marks of the reports' plots, as SVG.
namespace phalanx::cli::plot {

// The area inside the axes, in a picture of 560 by 330.
inline constexpr double kLeft = 84;
inline constexpr double kTop = 14;
inline constexpr double kWidth = 460;
inline constexpr double kHeight = 260;
inline constexpr double kBottom = kTop + kHeight;

struct Point {
  double x = 0;
  double y = 0;
};

// An attribute that holds a coordinate.
std::string at(const std::string& name, double number);
std::string points_attribute(const std::vector<Point>& points);
std::string tooltip(const std::string& text);

// `style` is attributes.
std::string svg_text(double x, double y, const std::string& anchor, const std::string& text);
std::string svg_line(double x1, double y1, double x2, double y2, const std::string& style);
std::string svg_box(double x, double y, double width, double height, const std::string& style,
                    const std::string& title);

// Puts the axes' titles round the shapes.
std::string picture(const std::string& x_title, const std::string& y_title,
                    const std::string& shapes);

// 1, 2 or 5 times a power of ten, and at least `least`, which is above 0.
double round_step(double least);

inline double height_of(double share) { return kBottom - share * kHeight; }
std::string grid_line(double share, const std::string& label);

// An axis across the plot, with its numbers to scale. `low` is below `high`.
struct NumberAxis {
  double low = 0;
  double high = 1;

  double x_of(double number) const { return kLeft + kWidth * (number - low) / (high - low); }
  // At round numbers.
  std::string labels() const;
};

// An axis up the plot, from 0 to a round number that is at least `most`.
class CountAxis {
 public:
  explicit CountAxis(double most);

  double share_of(double number) const { return number / (steps_ * step_); }
  std::string grid() const;

 private:
  double step_;
  int steps_;
};

struct Series {
  std::string name;
  std::string colour;
  std::vector<Point> points;  // none below 0, and rising in x
  bool is_dashed = false;
};

// x is in seconds, and is labelled as a clock shows it.
std::string time_chart(const std::string& y_title, const std::vector<Series>& all_series);

}  // namespace phalanx::cli::plot
