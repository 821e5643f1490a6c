#pragma once

#include <tilestep/sim/input.h>

#include <memory>

namespace tilestep::c {

/// The inputs that led to a frame. Copies share their past, so one costs the same however long the run is.
class InputHistory {
public:
    void append(const Input& input);

    [[nodiscard]] InputTrack track() const;

private:
    struct Stretch {
        Stretch(const Input& held, int length, std::shared_ptr<Stretch> earlier);
        ~Stretch();

        Input input;
        int frames;
        std::shared_ptr<Stretch> before;
    };

    std::shared_ptr<Stretch> m_ended; ///< the latest of those before the present one
    Input m_input;
    int m_frames = 0;
};

} // namespace tilestep::c
