//! The arithmetic of expressions, shared by the checker and both evaluators.
//!
//! Everything here gives the same bits on every platform, and carries NaN through so that the effect can be skipped.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Trunc,
    Sqrt,
    Exp,
    Ln,
}

/// `clamp(x, low, high)` is `Min(Max(x, low), high)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Pow,
    Min,
    Max,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Abs => x.abs(),
            Self::Sign if x == 0.0 => 0.0,
            Self::Sign => x.signum(),
            Self::Floor => libm::floor(x),
            Self::Ceil => libm::ceil(x),
            Self::Round => libm::round(x),
            Self::Trunc if x.abs() < 1e15 => (x as i64 as f64).copysign(x),
            Self::Trunc => x,
            Self::Sqrt => x.sqrt(),
            Self::Exp => libm::exp(x),
            Self::Ln => libm::log(x),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => remainder(a, b),
            Self::Pow => libm::pow(a, b),
            Self::Min => pick(b < a || b.is_nan(), b, a),
            Self::Max => pick(b > a || b.is_nan(), b, a),
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual | Self::Equal | Self::NotEqual => {
                number(self.holds(a, b))
            }
        }
    }

    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual | Self::Equal | Self::NotEqual
        )
    }

    /// For one that compares.
    #[inline(always)]
    pub fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
            Self::Equal => a == b,
            _ => a != b,
        }
    }
}

#[inline(always)]
pub(crate) fn number(truth: bool) -> f64 {
    // A mask is cheaper than a conversion, and vectorises.
    f64::from_bits(u64::from(truth).wrapping_neg() & 1f64.to_bits())
}

#[inline(always)]
fn pick(first: bool, a: f64, b: f64) -> f64 {
    if first { a } else { b }
}

/// Has the sign of the divisor, so that `tick % day` and `-1 % day` both name a time of day.
fn remainder(a: f64, b: f64) -> f64 {
    let rest = libm::fmod(a, b);
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

/// The numbers that something may hold, both ends included. An open end is the largest finite number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: f64,
    pub max: f64,
}

impl Bounds {
    pub const OPEN: Self = Self { min: f64::MIN, max: f64::MAX };

    pub fn contains(self, x: f64) -> bool {
        self.min <= x && x <= self.max
    }

    /// Also turns -0 into 0, so that equal states have equal bits. NaN stays NaN.
    #[inline(always)]
    pub fn clamp(self, x: f64) -> f64 {
        let x = pick(x < self.min, self.min, x);
        pick(x > self.max, self.max, x) + 0.0
    }

    /// Clamps a formula's result at the ends that were given. An open end leaves infinity for the caller to notice.
    #[inline(always)]
    pub fn limit(self, x: f64) -> f64 {
        let x = pick(x < self.min && self.min > f64::MIN, self.min, x);
        pick(x > self.max && self.max < f64::MAX, self.max, x)
    }
}
