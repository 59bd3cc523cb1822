from calculator.heroes import urls as heroes
from calculator.skirmish import urls as skirmish

urlpatterns = [*heroes.urlpatterns, *skirmish.urlpatterns]
