sentry: { like: dummy, stats: { atk: 20 }, skills: [hit_10] }
raider: { like: sentry }
