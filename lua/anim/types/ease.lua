---@meta
-- Types of easings, which C implements.

---@class anim
local anim = {}

---@alias anim.EasingName
---| "linear"
---| "quad_in"
---| "quad_out"
---| "quad_in_out"
---| "cubic_in"
---| "cubic_out"
---| "cubic_in_out"
---| "quart_in"
---| "quart_out"
---| "quart_in_out"
---| "quint_in"
---| "quint_out"
---| "quint_in_out"
---| "sine_in"
---| "sine_out"
---| "sine_in_out"
---| "expo_in"
---| "expo_out"
---| "expo_in_out"
---| "circ_in"
---| "circ_out"
---| "circ_in_out"
---| "back_in"
---| "back_out"
---| "back_in_out"
---| "elastic_in"
---| "elastic_out"
---| "elastic_in_out"
---| "bounce_in"
---| "bounce_out"
---| "bounce_in_out"
---| "ease"
---| "ease-in"
---| "ease-out"
---| "ease-in-out"
---| "step-start"
---| "step-end"

---@alias anim.EasingFunction fun(t: number): number

---A name, another library's spelling of one, CSS's `cubic-bezier(...)` or `steps(...)`, or a function.
---@alias anim.Easing anim.EasingName|string|anim.EasingFunction

---Gives an easing's function. A named one clamps `t` to 0..1, and is exactly 0 at 0 and 1 at 1.
---@param easing anim.Easing a function comes back as it is
---@return anim.EasingFunction
function anim.ease(easing) end
