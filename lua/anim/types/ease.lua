---@meta
-- Types of easings, which C implements.

---@class anim
local anim = {}

---@alias anim.EasingName
---| "linear"
---| "quad_in"
---| "quad_out"
---| "quad_in_out"
---| "quad_out_in"
---| "cubic_in"
---| "cubic_out"
---| "cubic_in_out"
---| "cubic_out_in"
---| "quart_in"
---| "quart_out"
---| "quart_in_out"
---| "quart_out_in"
---| "quint_in"
---| "quint_out"
---| "quint_in_out"
---| "quint_out_in"
---| "sine_in"
---| "sine_out"
---| "sine_in_out"
---| "sine_out_in"
---| "expo_in"
---| "expo_out"
---| "expo_in_out"
---| "expo_out_in"
---| "circ_in"
---| "circ_out"
---| "circ_in_out"
---| "circ_out_in"
---| "back_in"
---| "back_out"
---| "back_in_out"
---| "back_out_in"
---| "elastic_in"
---| "elastic_out"
---| "elastic_in_out"
---| "elastic_out_in"
---| "bounce_in"
---| "bounce_out"
---| "bounce_in_out"
---| "bounce_out_in"
---| "spring"
---| "ease"
---| "ease-in"
---| "ease-out"
---| "ease-in-out"
---| "step-start"
---| "step-end"

---@alias anim.EasingFunction fun(t: number): number

---A name, another library's spelling of one, one with arguments such as `back_out(2.5)` or `steps(4)`, or a function.
---@alias anim.Easing anim.EasingName|string|anim.EasingFunction

---Gives an easing's function. A named one clamps `t` to 0..1, and is exactly 0 at 0 and 1 at 1.
---@param easing anim.Easing a function comes back as it is
---@return anim.EasingFunction
function anim.ease(easing) end
