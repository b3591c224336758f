#pragma once

namespace oplens {

/// Call it once the application object exists. English needs a translation too, for its plural forms.
void installTranslations();

} // namespace oplens
