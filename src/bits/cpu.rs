//! The one place that knows of instruction sets.

/// The instruction set that a solve runs on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
}

impl Cpu {
    /// The fastest that this machine has.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }

    /// Runs `work` compiled for this instruction set. Only inlined code gains, so mark the
    /// closure, and what it calls, `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => fearless_simd::Simd::vectorize(avx2, work),
        }
    }

    /// [`run`](Self::run), for a caller that does nothing else. The portable copy stays out of line,
    /// so that the way to the other one does not set up its stack frame.
    #[inline(always)]
    pub fn call<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn portable<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        match self {
            Self::Portable => portable(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => fearless_simd::Simd::vectorize(avx2, work),
        }
    }
}
