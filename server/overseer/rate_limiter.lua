---Limits how often one player may do each kind of thing, with a token bucket for each kind.
---@class RateLimiter
---@field buckets table<string, {tokens: number, time: number}>
local RateLimiter = {}
RateLimiter.__index = RateLimiter
overseer.RateLimiter = RateLimiter

local LIMITS = {
	message = { burst = 120, per_second = 60 },
	request = { burst = 30, per_second = 5 },
	dry_run = { burst = 8, per_second = 4 },
	refusal = { burst = 30, per_second = 5 },
	listing = { burst = 30, per_second = 10 },
	layer = { burst = 5, per_second = 10 },
	watch = { burst = 4, per_second = 1 },
	form = { burst = 20, per_second = 8 },
}

---@return RateLimiter
function RateLimiter.new()
	return setmetatable({ buckets = {} }, RateLimiter)
end

---Takes a token of one kind, if any is left.
---@param kind string
---@param now number
---@return boolean
function RateLimiter:allow(kind, now)
	local limit = LIMITS[kind]
	local bucket = self.buckets[kind]
	if not bucket then
		bucket = { tokens = limit.burst, time = now }
		self.buckets[kind] = bucket
	end
	bucket.tokens = math.min(limit.burst, bucket.tokens + (now - bucket.time) * limit.per_second)
	bucket.time = now
	if bucket.tokens < 1 then
		return false
	end
	bucket.tokens = bucket.tokens - 1
	return true
end
